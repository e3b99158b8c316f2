package web

var examRouteCases []routeCase
