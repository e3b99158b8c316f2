package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The server gets two small disks in a mount namespace of its own, which the test reaches through /proc.
func TestAFullDiskShowsOnTheTeachersPages(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	const mount = "mkdir -p data cache && mount -t tmpfs -o size=4m data data && mount -t tmpfs -o size=4m cache cache"
	probe := exec.Command("unshare", "-Urm", "sh", "-c", mount)
	probe.Dir = m.dir
	if probe.Run() != nil {
		t.Skip("this machine allows no mount namespace")
	}
	teacher, pupil := m.addUser("prof", "--teacher"), m.addUser("ana")
	command := exec.Command("unshare", "-Urm", "sh", "-c",
		mount+" && cp db data && exec arbitru --db data/db serve --listen 127.0.0.1:0 --problem "+m.echoProblem())
	p := &process{machine: m}
	command.Dir, command.Env, command.Stdout, command.Stderr = m.dir, m.env, &p.log, &p.log
	must(0, command.Start())
	defer func() {
		must(0, command.Process.Kill())
		_ = command.Wait()
	}()
	site := p.says(`Pupils open (\S+)\n`)
	p.says("Ready")

	text := func(response *http.Response) string {
		defer response.Body.Close()
		return string(must(io.ReadAll(response.Body)))
	}
	signIn := func(who credentials) (*http.Client, string) {
		browser := &http.Client{Jar: must(cookiejar.New(nil))}
		form := url.Values{"name": {who.Name}, "password": {who.Password}}
		return browser, text(must(browser.PostForm(site+"/signin", form)))
	}
	teachers, _ := signIn(teacher)
	pupils, _ := signIn(pupil)
	for folder, words := range map[string]string{"data": "s disk is full", "cache": "disk for judging is full"} {
		ballast := fmt.Sprintf("/proc/%d/root%s/%s/ballast", command.Process.Pid, m.dir, folder)
		if os.WriteFile(ballast, make([]byte, 5<<20), 0o600) == nil {
			t.Fatal("the disk did not fill")
		}
		for path, want := range map[string]string{
			"/teacher?lang=en": words, "/notice?lang=en": words, "/submissions?lang=ro": "Eliberați spațiu",
		} {
			if page := text(must(teachers.Get(site + path))); !strings.Contains(page, want) {
				t.Errorf("with %s full, %s lacks %q", folder, path, want)
			}
		}
		if _, page := signIn(teacher); !strings.Contains(page, words) {
			t.Errorf("with %s full, signing in gives %s", folder, page)
		}
		if strings.Contains(text(must(pupils.Get(site))), words) {
			t.Error("a pupil is shown the server's folders")
		}
		must(0, os.Remove(ballast))
		if _, page := signIn(teacher); strings.Contains(page, "is full") || !strings.Contains(page, "Sign out") {
			t.Errorf("with room again, signing in gives %s", page)
		}
	}
}
