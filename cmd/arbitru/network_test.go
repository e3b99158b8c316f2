package main

import (
	"encoding/json"
	"net"
	"net/http"
	"slices"
	"testing"
)

func TestALinkLeavesOutOnlyItsSchemesOwnPort(t *testing.T) {
	for _, c := range []struct {
		scheme string
		port   int
		want   string
	}{
		{"http", 80, "http://192.0.2.7"}, {"https", 443, "https://192.0.2.7"},
		{"http", 8080, "http://192.0.2.7:8080"}, {"https", 80, "https://192.0.2.7:80"},
	} {
		got := linksTo(c.scheme, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 7), Port: c.port})
		if !slices.Equal(got, []string{c.want}) {
			t.Errorf("got %q, want %s", got, c.want)
		}
	}
}

func TestServeAnnouncesItselfAsJSON(t *testing.T) {
	slow(t)
	t.Parallel()
	p := newMachine(t, noWarming).start("serve", "--listen", "127.0.0.1:0", "--json")
	var announced struct {
		Addresses []string `json:"addresses"`
		SetupCode string   `json:"setup_code"`
	}
	must(0, json.Unmarshal([]byte(p.says(`(\{.*\})\n`)), &announced))
	page := textOf(http.Get(announced.Addresses[0] + "/setup?token=" + announced.SetupCode))
	wantIn(t, page, "Make the account")
}
