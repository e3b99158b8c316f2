package main

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A machine is a folder in which real arbitru processes run, with a database and a cache of its own.
type machine struct {
	testing.TB
	dir string
	env []string
}

// newMachine precompiles nothing unless languages says so, which is for benchmarks.
func newMachine(tb testing.TB, languages string) *machine {
	dir := tb.TempDir()
	m := &machine{tb, dir, append(os.Environ(), "ARBITRU_DB="+dir+"/db", "ARBITRU_CACHE="+dir+"/cache", "ARBITRU_LANGUAGES="+dir+"/languages.toml")}
	m.write("languages.toml", languages)
	return m
}

const noWarming = "[cpp]\nopenings = []\n"

func (m *machine) write(name, content string) string {
	path := filepath.Join(m.dir, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	return must(path, os.WriteFile(path, []byte(content), 0o666))
}

func (m *machine) command(args ...string) *exec.Cmd {
	command := exec.Command("arbitru", args...)
	command.Dir, command.Env = m.dir, m.env
	return command
}

func (m *machine) run(args ...string) string {
	m.Helper()
	p := m.start(args...)
	if status := p.wait(); status != 0 {
		m.Fatalf("%v: exit status %d\n%s", args, status, &p.log)
	}
	return p.out.String()
}

type transcript struct {
	sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(data []byte) (int, error) {
	t.Lock()
	defer t.Unlock()
	return t.text.Write(data)
}

func (t *transcript) String() string {
	t.Lock()
	defer t.Unlock()
	return t.text.String()
}

// A process is killed when its test ends. Its log holds both streams.
type process struct {
	*machine
	*os.Process
	out, log transcript
	wait     func() int
}

func (m *machine) start(args ...string) *process {
	p, command := &process{machine: m}, m.command(args...)
	command.Stdout, command.Stderr = io.MultiWriter(&p.out, &p.log), &p.log
	must(0, command.Start())
	p.Process, p.wait = command.Process, sync.OnceValue(func() int {
		_ = command.Wait()
		return command.ProcessState.ExitCode()
	})
	m.Cleanup(func() {
		p.kill()
		if m.Failed() {
			m.Logf("%v printed:\n%s", args, &p.log)
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.Kill()
	p.wait()
}

func (m *machine) until(what string, holds func() bool) {
	m.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatalf("gave up waiting for %s", what)
		}
	}
}

// says waits for a line, and returns the pattern's last group.
func (p *process) says(pattern string) string {
	p.Helper()
	var match []string
	p.until(pattern, func() bool {
		match = regexp.MustCompile(pattern).FindStringSubmatch(p.log.String())
		return match != nil
	})
	return match[len(match)-1]
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

type server struct {
	*process
	url string
}

func (m *machine) serve(args ...string) server {
	p := m.start(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	return server{p, p.says(`Pupils open (\S+)\n`)}
}

type credentials struct{ Name, Password, Token string }

func (m *machine) addUser(args ...string) (c credentials) {
	must(0, json.Unmarshal([]byte(m.run(append([]string{"user", "add", "--json"}, args...)...)), &c))
	return c
}

func (s server) call(who credentials, method, path string, body, reply any) error {
	request := must(http.NewRequest(method, s.url+"/api/v1"+path, bytes.NewReader(must(json.Marshal(body)))))
	request.Header.Set("Authorization", "Bearer "+who.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode > http.StatusAccepted {
		return fmt.Errorf("%s: %s", path, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}

type judged struct {
	ID                             int64
	User, Verdict, Message, Worker string
	Score                          *float64
	Tests                          []struct {
		Verdict, Message string
		Score            float64
	}
}

func (s server) submit(who credentials, problem, filename, source string) int64 {
	var j judged
	must(0, s.call(who, http.MethodPost, "/submissions", map[string]string{"problem": problem, "filename": filename, "source": source}, &j))
	return j.ID
}

func (s server) verdict(who credentials, id int64) (j judged) {
	s.Helper()
	s.until(fmt.Sprint("the verdict of ", id), func() bool {
		must(0, s.call(who, http.MethodGet, fmt.Sprint("/submissions/", id), nil, &j))
		return j.Verdict != "PENDING"
	})
	return j
}

func judgements(lines string) (all []judged) {
	for line := range strings.Lines(lines) {
		var j judged
		must(0, json.Unmarshal([]byte(line), &j))
		all = append(all, j)
	}
	return all
}

// echoProblem has one test, so that a source which naps is judged in a known time.
func (m *machine) echoProblem() string {
	m.write("echo/1.in", "7\n")
	m.write("echo/1.ok", "7\n")
	return filepath.Dir(m.write("echo/problem.toml", "name = 'echo'\n[limits]\ntime = '20s'\nmemory = '64MB'\n[[tests]]\nfiles = '1.in'\n"))
}

// napper is a right solution of echo that first sleeps.
func napper(milliseconds int) string {
	return fmt.Sprintf("#include <stdio.h>\n#include <unistd.h>\nint main(void) { usleep(%d000); puts(\"7\"); }", milliseconds)
}

// judgedOnce wants exactly one judgement of each stored submission.
func (m *machine) judgedOnce(submissions int) {
	m.Helper()
	db := must(sql.Open("sqlite3", m.dir+"/db"))
	defer db.Close()
	var stored, judged, all int
	must(0, db.QueryRow("SELECT (SELECT count(*) FROM submissions), count(DISTINCT submission_id), count(*) FROM judgements").Scan(&stored, &judged, &all))
	if stored != submissions || judged != submissions || all != submissions {
		m.Errorf("%d submissions are stored and %d judged, with %d judgements; want %d of each", stored, judged, all, submissions)
	}
}

// A session is a signed-in browser with a connection of its own.
type session struct {
	server
	client *http.Client
}

func (s server) signIn(who credentials) session {
	client := &http.Client{Jar: must(cookiejar.New(nil)), Transport: &http.Transport{}}
	must(client.PostForm(s.url+"/signin", url.Values{"name": {who.Name}, "password": {who.Password}})).Body.Close()
	return session{s, client}
}

func (s session) page(path string) string {
	response := must(s.client.Get(s.url + path))
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK || strings.HasPrefix(response.Request.URL.Path, "/signin") {
		s.Errorf("%s: %s, at %s", path, response.Status, response.Request.URL)
	}
	return string(must(io.ReadAll(response.Body)))
}
