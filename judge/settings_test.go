package judge

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/jail"
)

// A setting is who runs the judge and what the machine lacks, as in "user,no-landlock".
const settingVariable = "ARBITRU_TEST_SETTING"

// enterSetting really takes features away, as a container or an older kernel does.
func enterSetting(setting string) error {
	denied := seccomp.SyscallGroup{Action: seccomp.ActionErrno}
	denyClone := func(conditions ...seccomp.Condition) {
		for _, name := range []string{"clone", "unshare"} {
			denied.NamesWithCondtions = append(denied.NamesWithCondtions, seccomp.NameWithConditions{Name: name, Conditions: conditions})
		}
	}
	newMounts := seccomp.Condition{Operation: seccomp.BitsSet, Value: unix.CLONE_NEWNS}
	for lack := range strings.SplitSeq(setting, ",") {
		switch lack {
		case "no-namespaces":
			denyClone(seccomp.Condition{Operation: seccomp.BitsSet, Value: unix.CLONE_NEWNS | unix.CLONE_NEWUSER})
		case "only-user-namespaces":
			denyClone(newMounts, seccomp.Condition{Operation: seccomp.BitsNotSet, Value: unix.CLONE_NEWUSER})
		case "no-mounts":
			// Ubuntu lets a user make a namespace, and then do nothing in it.
			denied.Names = append(denied.Names, "mount")
		case "no-landlock":
			denied.Names = append(denied.Names, "landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self")
		}
	}
	if len(denied.Names)+len(denied.NamesWithCondtions) == 0 {
		return nil
	}
	return seccomp.LoadFilter(seccomp.Filter{
		NoNewPrivs: true, Flag: seccomp.FilterFlagTSync,
		Policy: seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{denied}},
	})
}

// plainUser owns nothing on the machine.
const plainUser = 54321

// A stage holds what a child test process needs, in a folder that any user can reach.
type stage struct{ binary, userHome string }

func newStage(t *testing.T) stage {
	dir, err := os.MkdirTemp("/tmp", "arbitru-stage-") //nolint:usetesting // t.TempDir is closed to other users
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	s := stage{filepath.Join(dir, "judge.test"), filepath.Join(dir, "home")}
	self, err := os.ReadFile("/proc/self/exe")
	for _, err := range []error{
		err, os.WriteFile(s.binary, self, 0o755), os.Chmod(s.binary, 0o755), os.Chmod(dir, 0o755), os.Mkdir(s.userHome, 0o700),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if os.Geteuid() == 0 {
		if err := os.Chown(s.userHome, plainUser, plainUser); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// command runs the tests that match pattern in a setting.
func (s stage) command(t *testing.T, setting, pattern string) *exec.Cmd {
	child := exec.CommandContext(t.Context(), s.binary, "-test.run="+pattern, "-test.v", "-test.timeout=5m")
	child.Dir = "/"
	child.Env = append(os.Environ(), settingVariable+"="+setting)
	switch isRoot, wantsRoot := os.Geteuid() == 0, strings.HasPrefix(setting, "root"); {
	case wantsRoot && !isRoot:
		t.Skip("the tests are not run by root")
	case isRoot && !wantsRoot:
		child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: plainUser, Gid: plainUser}}
		child.Env = append(child.Env, "HOME="+s.userHome, "TMPDIR=/tmp", cacheVariable+"="+filepath.Join(s.userHome, "cache"))
	}
	return child
}

// skipIfUnconfinable skips a setting that takes away the only mechanism this machine has.
func skipIfUnconfinable(t *testing.T, setting string) {
	has := open(t).Confinement()
	if strings.Contains(setting, "no-landlock") && !has.Namespaces || strings.Contains(setting, "spaces") && has.Landlock == 0 ||
		strings.Contains(setting, "no-mounts") && has.Landlock == 0 {
		t.Skipf("this machine has only %+v", has)
	}
}

// TestEverySetting runs the tests named TestConfined… again, in a process that lacks something.
func TestEverySetting(t *testing.T) {
	slow(t)
	s := newStage(t)
	const all, few = "^TestConfined", "^TestConfined(AsTheSettingSays|ProgramsHaveNoPrivileges)"
	for setting, pattern := range map[string]string{
		"root,no-namespaces": all, "root,no-landlock": all, "root,only-user-namespaces": few,
		"user": all, "user,no-namespaces": all, "user,no-landlock": all, "user,no-mounts": few,
	} {
		t.Run(setting, func(t *testing.T) {
			t.Parallel()
			skipIfUnconfinable(t, setting)
			child := s.command(t, setting, pattern)
			// Escapes are tried in every setting. The slow tests need each mechanism, but not every mix of them.
			if setting != "user" && setting != "user,no-namespaces" {
				child.Args = append(child.Args, "-test.skip=^TestConfined(Languages|Misbehaviour)$")
			} else if os.Geteuid() == 0 {
				// In the plain user's own cache, Go would compile its standard library again.
				child.Args = append(child.Args, "-test.skip=^TestConfinedLanguages$/^go$")
			}
			log, err := child.CombinedOutput()
			if err != nil || !strings.Contains(string(log), "--- PASS: TestConfinedAsTheSettingSays") {
				t.Errorf("%v\n%s", err, withoutPasses(string(log)))
			}
		})
	}
}

func withoutPasses(log string) string {
	var kept strings.Builder
	for line := range strings.Lines(log) {
		if !strings.HasPrefix(line, "===") && !strings.Contains(line, "--- PASS") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func TestConfinedAsTheSettingSays(t *testing.T) {
	setting, has := os.Getenv(settingVariable), open(t).Confinement()
	if (strings.Contains(setting, "no-namespaces") || strings.Contains(setting, "no-mounts")) && (has.Namespaces || has.NoNamespaces == nil) {
		t.Errorf("%s, yet the confinement is %+v", setting, has)
	}
	if strings.Contains(setting, "no-landlock") && has.Landlock != 0 {
		t.Errorf("%s, yet the confinement is %+v", setting, has)
	}
	if has.Landlock != jail.LandlockVersion() || !has.Namespaces && has.Landlock == 0 {
		t.Errorf("the confinement is %+v", has)
	}
}

func TestConfinedProgramsHaveNoPrivileges(t *testing.T) {
	// A closed folder tells what a capability would: only one that overrides permissions can list it.
	program := compile(t, open(t), source("id.c", `#include <fcntl.h>
		#include <stdio.h>
		#include <unistd.h>
		int main(void) { creat("closed", 0); printf("%d %d %d", geteuid() != 0, getegid() != 0, open("closed", O_WRONLY) < 0); }`))
	if got := string(run(t, program, tight, "").Stdout); got != "1 1 1" {
		t.Errorf("not root, not root's group, bound by permissions: %s", got)
	}
}

func TestRefusesWithNeitherMechanism(t *testing.T) {
	const setting = "user,no-namespaces,no-landlock"
	if os.Getenv(settingVariable) == setting {
		_, err := Open(Config{Cache: t.TempDir()})
		fmt.Println(err)
		return
	}
	log, _ := newStage(t).command(t, setting, "^TestRefusesWithNeitherMechanism$").CombinedOutput()
	for _, want := range []string{"will not run any", "lsm=", "user.max_user_namespaces"} {
		wantText(t, string(log), want)
	}
}
