package web

var draftRouteCases []routeCase
