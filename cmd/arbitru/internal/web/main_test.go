package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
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
	db          *store.Store
	stop        func()
	url, folder string
	// ahead is how far the school's clock runs ahead.
	ahead atomic.Int64
}

// newSite serves a contest on double and some built-in problems.
func newSite(t *testing.T, builtins ...string) *site {
	folder := t.TempDir()
	check(os.CopyFS(folder, os.DirFS("testdata/double")))
	var served []bank.Problem
	for _, name := range append(builtins, folder) {
		served = append(served, bank.Problem{Problem: must(problems.Open(name))})
	}
	s := startSite(t, filepath.Join(t.TempDir(), "a.db"), served)
	s.folder = folder
	return s
}

// newSchool serves no contest, and has double in its bank.
func newSchool(t *testing.T) *site {
	s := startSite(t, filepath.Join(t.TempDir(), "a.db"), nil)
	s.folder = t.TempDir()
	check(os.CopyFS(s.folder, os.DirFS("testdata/double")))
	s.publish()
	return s
}

// publish makes the folder the bank's latest version of double.
func (s *site) publish() {
	must(s.school.AddProblem(s.Context(), "double", must(problems.Open(s.folder)), true))
}

func startSite(t *testing.T, database string, served []bank.Problem) *site {
	return serveSite(t, judging.Judge{Engine: local, Local: local, Store: must(store.Open(t.Context(), database))}, served)
}

func serveSite(t *testing.T, j judging.Judge, served []bank.Problem) *site {
	s := &site{T: t, db: j.Store}
	logf := func(format string, args ...any) {
		if strings.HasPrefix(format, "warning: %s %s:") {
			t.Errorf(format, args...)
		}
	}
	running := must(school.Open(t.Context(), j, served, logf))
	running.Now = func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) }
	server := httptest.NewUnstartedServer(nil)
	s.url = "http://" + server.Listener.Addr().String()
	config := Config{Addresses: func() []string { return []string{s.url} }, Cache: t.TempDir()}
	s.Server = must(New(t.Context(), running, config))
	server.Config.Handler = s.Server
	own := s.Server
	ctx, stop := context.WithCancel(t.Context())
	// A pupil's page holds a request open, which must end with the server.
	server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	server.Start()
	ended := make(chan struct{})
	go func() {
		running.Run(ctx)
		close(ended)
	}()
	s.stop = sync.OnceFunc(func() {
		stop()
		<-ended
		server.Close()
		own.Close()
		s.db.Close()
	})
	t.Cleanup(s.stop)
	return s
}

// restart serves other problems from the same database. Visitors keep their sessions.
func (s *site) restart(names ...string) {
	var served []bank.Problem
	for _, name := range names {
		served = append(served, bank.Problem{Problem: must(problems.Open(name))})
	}
	s.stop()
	next := startSite(s.T, s.db.Path(), served)
	s.Server, s.db, s.stop, s.url = next.Server, next.db, next.stop, next.url
}

func (s *site) roster() *roster.Roster { return must(s.school.Read(s.Context())) }

// agreeing is a context whose changes may move any mark.
func (s *site) agreeing() context.Context {
	return school.As(s.Context(), school.Actor{Ask: func(*school.Moves) bool { return true }})
}

// set changes the first assignment.
func (s *site) set(change func(*school.Settings)) {
	settings := school.SettingsOf(s.roster().Assignment(1))
	change(&settings)
	must(s.school.Save(s.agreeing(), settings))
}

// assign gives double to a class.
func (s *site) assign(title, class string) {
	settings := school.NewSettings()
	settings.Title, settings.Classes = title, []*roster.Class{s.roster().ClassNamed(class)}
	must(s.school.Assign(s.Context(), settings, []bank.Problem{must(s.school.Bank.Named(s.Context(), "double"))}, nil))
}

// after gives a time some way from now, once all that came before is surely earlier.
func after(span time.Duration) store.Time {
	time.Sleep(2 * time.Millisecond)
	return store.At(time.Now().Add(span).Truncate(time.Millisecond))
}

// A visitor has a browser's cookies, and a token for the API.
type visitor struct {
	*site
	client                       *http.Client
	id                           int64
	name, password, token, proof string
}

func (s *site) stranger() *visitor {
	return &visitor{site: s, client: &http.Client{Jar: must(cookiejar.New(nil)), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
}

func (s *site) user(name string, teacher bool, classes ...string) *visitor {
	v, password := s.stranger(), sharedPassword()
	v.id = must(s.school.Add(s.Context(), people.Newcomer{Name: name, Teacher: teacher, Classes: classes, Password: password}))
	v.name, v.password = s.roster().Person(v.id).Login, password.Text
	v.token = must(s.school.NewToken(s.Context(), v.id))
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

// agree posts a form that must first show moves with these texts, and says yes to them.
func (v *visitor) agree(shown []string, path string, fields ...string) {
	v.Helper()
	asked := v.post(path, fields...)
	v.want(http.StatusConflict, asked, append(shown, `name="agreed"`)...)
	v.want(http.StatusSeeOther, v.post(path, append(fields, "agreed", asked.field("agreed"))...))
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
		if load := s.school.Load(); load.Waiting+load.Running == 0 {
			return
		} else if time.Now().After(deadline) {
			s.Fatalf("the queue stays at %+v", load)
		}
	}
}

var sharedPassword = sync.OnceValue(func() people.Password { return must(people.Draw(context.Background(), 1))[0] })

// follow gets the page that a form led to.
func (v *visitor) follow(got reply) reply {
	v.Helper()
	v.want(http.StatusSeeOther, got)
	return v.get(got.Header.Get("Location"))
}

// field gives the value of a page's first input of that name.
func (r reply) field(name string) string {
	return regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(r.body)[1]
}

// upload posts a form with a file.
func (v *visitor) upload(path, name string, content []byte, fields ...string) reply {
	return v.uploadIn(path, "file", name, content, fields...)
}

func (v *visitor) uploadIn(path, field, name string, content []byte, fields ...string) reply {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	for fields = append(fields, "proof", v.proof); len(fields) > 0; fields = fields[2:] {
		check(form.WriteField(fields[0], fields[1]))
	}
	must(must(form.CreateFormFile(field, name)).Write(content))
	check(form.Close())
	return v.send(http.MethodPost, path, body.String(), "Content-Type", form.FormDataContentType())
}
