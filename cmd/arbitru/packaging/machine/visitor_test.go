package machine

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

// A visitor is a browser without scripts.
type visitor struct {
	*testing.T
	site   string
	client http.Client
	// page is the last one that it was given, and path is where that came from.
	page, path string
}

func (m *vm) visitor(address string) *visitor {
	return &visitor{T: m.T, site: m.urlOf(address), client: http.Client{Jar: must(cookiejar.New(nil))}}
}

func (v *visitor) take(status int, response *http.Response, err error) *visitor {
	v.Helper()
	defer must(response, err).Body.Close()
	v.page, v.path = string(must(io.ReadAll(response.Body))), response.Request.URL.RequestURI()
	if response.StatusCode != status {
		v.Fatalf("%s: %s\n%s", v.path, response.Status, v.page)
	}
	return v
}

func (v *visitor) open(path string) *visitor {
	v.Helper()
	response, err := v.client.Get(v.site + path)
	return v.take(http.StatusOK, response, err)
}

var hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)"`)

// post sends the hidden fields of the last page too.
func (v *visitor) post(path string, fields ...string) *visitor {
	v.Helper()
	form := url.Values{}
	for _, field := range hiddenField.FindAllStringSubmatch(v.page, -1) {
		form.Set(field[1], html.UnescapeString(field[2]))
	}
	for ; len(fields) > 0; fields = fields[2:] {
		form.Set(fields[0], fields[1])
	}
	response, err := v.client.PostForm(v.site+path, form)
	return v.take(http.StatusOK, response, err)
}

func (v *visitor) upload(path, content string, status int) *visitor {
	v.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(io.WriteString(must(form.CreateFormFile("file", "copie.db")), content))
	check(form.Close())
	response, err := v.client.Post(v.site+path, form.FormDataContentType(), &body)
	return v.take(status, response, err)
}

// find gives what a pattern captures in the last page.
func (v *visitor) find(pattern string) string {
	v.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(v.page)
	if match == nil {
		v.Fatalf("%s lacks %s:\n%s", v.path, pattern, v.page)
	}
	return html.UnescapeString(match[len(match)-1])
}

func (v *visitor) signIn(name, password string) *visitor {
	v.Helper()
	return v.open("/signin").post("/signin", "name", name, "password", password)
}

// submit gives the submission's number, once the server has acknowledged it.
func (v *visitor) submit(language, source string) string {
	v.Helper()
	v.open("/").open(v.find(`href="(/problems/[^"]+)"`))
	v.post(v.path, "language", language, "source", source)
	return regexp.MustCompile(`\d+$`).FindString(v.path)
}

func (v *visitor) wantVerdict(submission, verdict string) {
	v.Helper()
	eventually(v.T, fmt.Sprint("the verdict of submission ", submission), func() (string, bool) {
		v.open("/submissions/" + submission + "?lang=en")
		return v.page, !strings.Contains(v.page, "headline plain")
	})
	v.find(verdict)
}
