package main

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// nginxSite is the guide's configuration, but for its paths, its port and TLS.
const nginxSite = `
daemon off; master_process off; pid %[1]s/nginx.pid; error_log stderr; events {}
http {
	access_log off;
	client_body_temp_path %[1]s; proxy_temp_path %[1]s; fastcgi_temp_path %[1]s; uwsgi_temp_path %[1]s; scgi_temp_path %[1]s;
	server {
		listen %[2]s;
		client_max_body_size 256m;
		location / {
			proxy_pass %[3]s;
			proxy_set_header Host $http_host;
			proxy_set_header X-Forwarded-Host $http_host;
			proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
			proxy_set_header X-Forwarded-Proto https;
		}
	}
}`

func (m *machine) behindNginx(s server) (address string) {
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		nginx, err = exec.LookPath("/usr/sbin/nginx")
	}
	if err != nil && os.Getenv("CI") == "true" {
		m.Fatal(err)
	} else if err != nil {
		m.Skip(err)
	}
	address = freeAddress()
	command := exec.Command(nginx, "-e", "stderr", "-c", m.write("nginx.conf", fmt.Sprintf(nginxSite, m.dir, address, s.url)))
	must(0, command.Start())
	m.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	m.until("nginx", func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	})
	return address
}

func TestBehindAReverseProxy(t *testing.T) {
	slow(t)
	t.Parallel()
	for _, trusted := range []bool{true, false} {
		m := newMachine(t, noWarming)
		ana, dan := m.addUser("ana"), m.addUser("dan")
		var flags []string
		if trusted {
			flags = []string{"--trust-proxy", "127.0.0.1"}
		}
		proxy := "http://" + m.behindNginx(m.serve(flags...))
		// Each visitor has a loopback address of their own, and claims another with each request.
		claims := 0
		signIn := func(from byte, name, password string) *http.Response {
			dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, from)}}
			form := url.Values{"name": {name}, "password": {password}}
			request := must(http.NewRequest(http.MethodPost, proxy+"/signin", strings.NewReader(form.Encode())))
			claims++
			request.Header = http.Header{
				"Content-Type": {"application/x-www-form-urlencoded"}, "Origin": {proxy},
				"X-Forwarded-For": {fmt.Sprint("192.0.2.", claims)},
			}
			response := must((&http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}).RoundTrip(request))
			response.Body.Close()
			return response
		}
		for range 5 {
			signIn(2, "ana", "guess")
		}
		if got := signIn(2, "ana", "guess"); got.StatusCode != http.StatusTooManyRequests {
			t.Errorf("trusted %v: a forged address got more guesses: %s", trusted, got.Status)
		}
		neighbour := signIn(2, "dan", dan.Password)
		if neighbour.StatusCode != http.StatusSeeOther || neighbour.Cookies()[0].Secure != trusted {
			t.Errorf("trusted %v: a pupil at the same address got %s, %v", trusted, neighbour.Status, neighbour.Cookies())
		}
		if got := signIn(3, "ana", ana.Password); (got.StatusCode == http.StatusSeeOther) != trusted {
			t.Errorf("trusted %v: from her own address, ana got %s", trusted, got.Status)
		}
	}
}
