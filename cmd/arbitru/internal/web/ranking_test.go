package web

var rankingRouteCases []routeCase
