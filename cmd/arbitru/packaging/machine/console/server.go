package main

import (
	"encoding/json"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"arbitru/problems/plaintext"
)

const (
	serverUnit = "arbitru.service"
	// announcements is where the server's unit puts what "serve --json" prints.
	announcements = "/run/arbitru-serve.json"
	ownAddress    = "http://127.0.0.1"
)

// server is the state of the school's server. It is starting if it neither answers nor has a complaint.
type server struct {
	answers bool
	// complaint is why it stopped. If it answers, it is a recent warning, which no one could read otherwise.
	complaint string
	// setupCode is empty once there is a teacher.
	setupCode string
}

func controlServer(verb string) error { return run("systemctl", verb, serverUnit) }

func readServer() server {
	// With no log there is nothing to tell.
	said, _ := output("journalctl", "--unit="+serverUnit, "--invocation=0",
		"--since=-10min", "--lines=20", "--output=cat")
	if statusOf("/healthz") == http.StatusOK {
		return server{answers: true, complaint: lastLine(said, "warning: "), setupCode: unusedSetupCode()}
	}
	return server{complaint: lastLine(said, "arbitru: ")}
}

// lastLine gives the last one that has the prefix, cut to what two rows of the screen hold.
func lastLine(said, prefix string) (last string) {
	const longest = 170
	for line := range strings.Lines(said) {
		if strings.HasPrefix(line, prefix) {
			last = line
		}
	}
	return plaintext.Brief(last, longest)
}

// statusOf is 0 if the server does not answer.
func statusOf(path string) int {
	client := http.Client{
		Timeout:       5 * time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Get(ownAddress + path)
	if err != nil {
		return 0
	}
	response.Body.Close()
	return response.StatusCode
}

func unusedSetupCode() string {
	printed, _ := os.ReadFile(announcements) // the next look finds it
	lines, _ := decodeLines[struct {
		Code string `json:"setup_code"`
	}](string(printed))
	if len(lines) == 0 {
		return ""
	}
	// The server announces itself again when a backup has filled it.
	code := lines[len(lines)-1].Code
	if code == "" || statusOf("/setup?token="+code) == http.StatusForbidden {
		return ""
	}
	return code
}

// decodeLines gives the whole lines that come before an error, too.
func decodeLines[T any](printed string) (values []T, err error) {
	for line := range strings.Lines(printed) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			return values, err
		}
		values = append(values, value)
	}
	return values, nil
}

// arbitru runs a command as the server's user, who must go on owning the school's files.
func arbitru(database string, args ...string) (string, error) {
	user := strconv.Itoa(serverUser)
	as := []string{
		"--reuid", user, "--regid", user, "--clear-groups",
		"env", "HOME=" + schoolFolder, "TMPDIR=" + tempFolder, "ARBITRU_CACHE=" + cacheFolder,
		"arbitru", "--db", database,
	}
	return output("setpriv", append(as, args...)...)
}
