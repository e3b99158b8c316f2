package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

var local *judge.Local

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "arbitru-web-"))
	defer os.RemoveAll(dir)
	check(os.WriteFile(dir+"/languages.toml", []byte("[cpp]\nopenings = []"), 0o600))
	local = must(judge.Open(judge.Config{Cache: dir + "/cache", Languages: dir + "/languages.toml"}))
	defer local.Close()
	m.Run()
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// program is a C source that reads n, and then does what body says.
func program(body string) string {
	return "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(void) {\n    long long n;\n    scanf(\"%lld\", &n);\n    " + body + "\n}\n"
}

var (
	right = program(`printf("%lld\n", 2 * n);`)
	half  = program(`printf("%d\n", (int)(2 * n));`)
)

// A site is a real server, with a copy of the problem double that a test may edit.
type site struct {
	*testing.T
	*Server
	url, folder string
}

func newSite(t *testing.T, builtins ...string) *site {
	s := &site{T: t, folder: t.TempDir()}
	check(os.CopyFS(s.folder, os.DirFS("testdata/double")))
	var served []*problems.Problem
	for _, name := range append(builtins, s.folder) {
		served = append(served, must(problems.Open(name)))
	}
	db := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "a.db")))
	c := must(school.Open(t.Context(), judging.Judge{Engine: local, Local: local, Store: db}, served, t.Logf))
	server := httptest.NewUnstartedServer(nil)
	s.url = "http://" + server.Listener.Addr().String()
	s.Server = must(New(t.Context(), c, db, []string{s.url}, t.Errorf))
	server.Config.Handler = s.Server
	server.Start()
	ended := make(chan struct{})
	go func() {
		c.Run(t.Context())
		close(ended)
	}()
	t.Cleanup(func() {
		<-ended
		server.Close()
		db.Close()
	})
	return s
}

func (s *site) set(change func(*store.Settings)) {
	settings := must(s.db.Settings(context.Background()))
	change(&settings)
	check(s.db.SaveSettings(context.Background(), settings))
}

// A visitor has a browser's cookies, and a token for the API.
type visitor struct {
	*site
	client                       *http.Client
	name, password, token, proof string
}

func (s *site) stranger() *visitor {
	return &visitor{site: s, client: &http.Client{Jar: must(cookiejar.New(nil)), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
}

func (s *site) user(name string, teacher bool) *visitor {
	slip := must(people.Add(s.Context(), s.db, must(people.New(name, teacher))))[0]
	v := s.stranger()
	v.name, v.password, v.token = name, slip.Password, must(people.NewToken(s.Context(), s.db, slip.Account))
	v.signIn()
	return v
}

func (v *visitor) signIn() {
	v.want(http.StatusSeeOther, v.post("/signin", "name", v.name, "password", v.password))
	v.proof = regexp.MustCompile(`name="proof" value="(\w+)"`).FindStringSubmatch(v.get("/").body)[1]
}

type reply struct {
	*http.Response
	body string
}

func (v *visitor) send(method, path, body string, headers ...string) reply {
	request := must(http.NewRequestWithContext(v.Context(), method, v.url+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if v.token != "" {
		request.Header.Set("Authorization", "Bearer "+v.token)
	}
	for ; len(headers) > 0; headers = headers[2:] {
		request.Header.Set(headers[0], headers[1])
	}
	response := must(v.client.Do(request))
	defer response.Body.Close()
	return reply{response, string(must(io.ReadAll(response.Body)))}
}

func (v *visitor) get(path string) reply { return v.send(http.MethodGet, path, "") }

func (v *visitor) post(path string, fields ...string) reply {
	form := url.Values{"proof": {v.proof}}
	for ; len(fields) > 0; fields = fields[2:] {
		form.Add(fields[0], fields[1])
	}
	return v.send(http.MethodPost, path, form.Encode())
}

func (s *site) want(status int, got reply, texts ...string) {
	s.Helper()
	if got.StatusCode != status {
		s.Errorf("%s %s: status %d, want %d\n%.600s", got.Request.Method, got.Request.URL, got.StatusCode, status, got.body)
	}
	for _, text := range texts {
		// A text that starts with ! must be absent.
		if absent, negated := strings.CutPrefix(text, "!"); strings.Contains(got.body, absent) == negated {
			s.Errorf("%s: want %q in:\n%s", got.Request.URL, text, got.body)
		}
	}
}

func (v *visitor) offer(source string) reply {
	return v.send(http.MethodPost, "/api/v1/submissions", string(must(json.Marshal(map[string]string{"problem": "double", "filename": "a.c", "source": source}))))
}

// submit returns the submission's path, once it is judged.
func (v *visitor) submit(source string) string {
	v.Helper()
	got := v.offer(source)
	v.want(http.StatusAccepted, got)
	var accepted struct{ ID int64 }
	check(json.Unmarshal([]byte(got.body), &accepted))
	v.settle()
	return fmt.Sprint("/submissions/", accepted.ID)
}

func (s *site) settle() {
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if load := s.contest.Load(); load.Waiting+load.Running == 0 {
			return
		} else if time.Now().After(deadline) {
			s.Fatalf("the queue stays at %+v", load)
		}
	}
}
