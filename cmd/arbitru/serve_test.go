package main

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
)

func TestAKilledServerJudgesEachSubmissionOnce(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	args := []string{"--problem", m.echoProblem(), "--jobs", "1"}
	ana, s := m.addUser("ana"), m.serve(args...)
	const count = 8
	for i := range count {
		s.submit(ana, "echo", "a.c", napper(300+i))
	}
	s.verdict(ana, 1)
	m.run("backup", "copy.db")
	s.kill()
	if !strings.Contains(m.run("results"), "PENDING") {
		t.Fatal("the kill came too late to test anything")
	}
	if copied := judgements(m.run("--db", "copy.db", "results", "--json")); len(copied) != count || copied[0].Verdict != "AC" {
		t.Errorf("the backup holds %+v", copied)
	}

	s = m.serve(args...)
	if second := m.start(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...); second.wait() != statusBadInput {
		t.Errorf("a second server on one database said: %s", &second.log)
	}
	for id := range int64(count) {
		if got := s.verdict(ana, id+1); got.Verdict != "AC" {
			t.Errorf("%+v", got)
		}
	}
	must(0, s.Signal(os.Interrupt))
	if status := s.wait(); status != 0 {
		t.Errorf("Ctrl-C gave exit status %d", status)
	}
	m.judgedOnce(count)
	for _, secret := range []string{ana.Password, ana.Token} {
		if strings.Contains(string(must(os.ReadFile(m.dir+"/db"))), secret) {
			t.Error("the database holds a secret in the clear")
		}
	}
}

func TestTheFirstStartOverTLS(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	// httptest lends a certificate for 127.0.0.1, and a client that trusts it.
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	client := lender.Client()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	m.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
	m.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey))})))
	s := m.serve("--problem", m.echoProblem(), "--tls-cert", "cert.pem", "--tls-key", "key.pem")
	link := s.says(`once, at (https://\S+)\n`)
	for _, step := range []struct {
		link   string
		status int
	}{{link + "x", http.StatusForbidden}, {link, http.StatusSeeOther}, {link, http.StatusForbidden}} {
		response := must(client.PostForm(step.link, url.Values{"name": {"Prof"}, "password": {"long enough"}, "again": {"long enough"}}))
		response.Body.Close()
		if response.StatusCode != step.status {
			t.Errorf("%s: %s", step.link, response.Status)
		} else if cookies := response.Cookies(); step.status == http.StatusSeeOther && (!cookies[0].Secure || !cookies[0].HttpOnly) {
			t.Errorf("the cookie is %v", cookies[0])
		}
	}
	s.kill()
	s = m.serve("--problem", m.echoProblem())
	must(http.Get(s.url + "/healthz")).Body.Close()
	if strings.Contains(s.log.String(), "/setup") {
		t.Error("a second link was printed")
	}
}
