package web

var lessonRouteCases []routeCase
