package sandbox

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A contender starts a sandbox and returns a function that runs program in it once.
type contender struct {
	name  string
	start func(b *testing.B, program string) (run func())
}

var peers = []contender{
	{"bubblewrap", func(b *testing.B, program string) func() {
		need(b, "bwrap")
		return func() {
			command(b, "bwrap", "--unshare-all", "--die-with-parent", "--ro-bind", program, "/program", "--tmpfs", "/box", "/program")
		}
	}},
	{"isolate-reused-box", func(b *testing.B, program string) func() {
		need(b, "isolate")
		isolate(b, "--init")
		b.Cleanup(func() { isolate(b, "--cleanup") })
		return func() { isolateRun(b, program) }
	}},
	{"isolate-fresh-box", func(b *testing.B, program string) func() {
		need(b, "isolate")
		return func() {
			isolate(b, "--init")
			isolateRun(b, program)
			isolate(b, "--cleanup")
		}
	}},
	{"go-judge", startGoJudge},
}

func need(b *testing.B, name string) {
	if _, err := exec.LookPath(name); err != nil {
		b.Skipf("%s is not on PATH", name)
	}
}

func command(b *testing.B, name string, args ...string) {
	if log, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", name, err, log)
	}
}

// isolate uses a box that an installed judge is unlikely to be using.
func isolate(b *testing.B, args ...string) {
	command(b, "isolate", append([]string{"--box-id=917"}, args...)...)
}

func isolateRun(b *testing.B, program string) {
	isolate(b, "--dir=/program="+filepath.Dir(program), "--run", "/program/"+filepath.Base(program))
}

func startGoJudge(b *testing.B, program string) func() {
	need(b, "go-judge")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	address := free.Addr().String()
	free.Close()
	server := exec.Command("go-judge", "-http-addr", address, "-silent", "-parallelism", "1")
	server.Dir = b.TempDir()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	request := fmt.Sprintf(`{"cmd": [{"args": ["program"], "cpuLimit": 5000000000, "memoryLimit": 268435456, "procLimit": 64,
		"files": [{"content": ""}, {"name": "stdout", "max": 1024}, {"name": "stderr", "max": 1024}],
		"copyIn": {"program": {"src": %q}}}]}`, program)
	run := func() error {
		response, err := http.Post("http://"+address+"/run", "application/json", strings.NewReader(request))
		if err != nil {
			return err
		}
		defer response.Body.Close()
		var results []struct{ Status, Error string }
		if err := json.NewDecoder(response.Body).Decode(&results); err != nil {
			return err
		}
		if len(results) != 1 || results[0].Status != "Accepted" {
			return fmt.Errorf("go-judge answered %+v", results)
		}
		return nil
	}
	for tries := 0; tries < 100 && run() != nil; tries++ {
		time.Sleep(50 * time.Millisecond)
	}
	return func() {
		if err := run(); err != nil {
			b.Fatal(err)
		}
	}
}
