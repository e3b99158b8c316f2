package language

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Toolchain is a language as installed on this machine.
type Toolchain struct {
	*Language
	// Release is the first line that the tool prints about its version.
	Release string
	// Visible lists all that the tool may read.
	Visible []string
	// Identity changes whenever the definition or the installed tool does.
	Identity string
	// HeadersStamp changes when packages of headers are installed or upgraded.
	HeadersStamp string

	tool, home string
}

// Of the system and of a toolchain's own prefix, only folders of programs,
// libraries and headers are shown. The prefix may be a home folder or /usr,
// whose other folders hold people's files.
var (
	systemPaths = []string{"/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"}
	prefixParts = []string{"bin", "lib", "lib64", "libexec", "include"}
)

// Find looks for the language's tool. It runs the tool to ask where and what it
// is, but never on a submission.
func (l *Language) Find(ctx context.Context) (*Toolchain, error) {
	tool, err := l.findTool(ctx)
	if err != nil {
		return nil, err
	}
	target, err := filepath.EvalSymlinks(tool)
	if err != nil {
		return nil, l.missing(err.Error())
	}
	info, err := os.Stat(target)
	if err != nil {
		return nil, l.missing(err.Error())
	}
	t := &Toolchain{Language: l, tool: tool, home: filepath.Dir(filepath.Dir(target))}
	if t.Release, err = l.ask(ctx, t.Expand(l.Version, nil)); err != nil {
		return nil, err
	}
	if err := t.adjust(); err != nil {
		return nil, err
	}
	t.Visible = t.visible()
	for _, path := range t.Visible {
		if headers, err := os.Stat(path); err == nil && filepath.Base(path) == "include" {
			t.HeadersStamp += fmt.Sprint(headers.ModTime().UnixNano(), " ")
		}
	}
	t.Identity = fmt.Sprintf("%#v %q %q %d %d", *l, t.Release, target, info.Size(), info.ModTime().UnixNano())
	return t, nil
}

// Library asks a compiler like GCC where it finds a library.
func (t *Toolchain) Library(ctx context.Context, name string) (string, error) {
	path, err := t.ask(ctx, []string{t.tool, "-print-file-name=" + name})
	if err == nil && !filepath.IsAbs(path) {
		err = t.missing(name + " was not found")
	}
	return path, err
}

// With returns the toolchain with more flags after its own.
func (t *Toolchain) With(flags []string) *Toolchain {
	if len(flags) == 0 {
		return t
	}
	variant, l := *t, *t.Language
	l.Flags = slices.Concat(l.Flags, flags)
	variant.Language, variant.Identity = &l, fmt.Sprintf("%s %q", t.Identity, flags)
	return &variant
}

func (l *Language) findTool(ctx context.Context) (string, error) {
	tool := l.lookPath()
	if tool == "" {
		return "", l.missing(l.Tool + " was not found")
	}
	if len(l.Locate) == 0 {
		return tool, nil
	}
	// pyenv and rustup put a stand-in on PATH, which needs far more of the home folder than the tool does.
	located, err := l.ask(ctx, (&Toolchain{Language: l, tool: tool}).Expand(l.Locate, nil))
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(located); err == nil && info.IsDir() {
		return filepath.Join(located, "bin", filepath.Base(l.Tool)), nil
	}
	return located, nil
}

// lookPath passes over ccache's stand-ins, which need a cache that they can write.
func (l *Language) lookPath() string {
	candidates := []string{l.Tool}
	if rest, inHome := strings.CutPrefix(l.Tool, "~/"); inHome {
		candidates = []string{filepath.Join(os.Getenv("HOME"), rest)}
	} else if !filepath.IsAbs(l.Tool) {
		candidates = nil
		for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
			candidates = append(candidates, filepath.Join(folder, l.Tool))
		}
	}
	for _, path := range candidates {
		target, _ := filepath.EvalSymlinks(path)
		if _, err := exec.LookPath(path); err == nil && filepath.IsAbs(path) && filepath.Base(target) != "ccache" {
			return path
		}
	}
	return ""
}

func (l *Language) ask(ctx context.Context, args []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	// In a pupil's folder, a file such as rust-toolchain.toml could choose the tool.
	command.Dir = "/"
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local", "LC_ALL=C")
	command.WaitDelay = time.Second
	var complaint strings.Builder
	command.Stderr = &complaint
	printed, err := command.Output()
	line, _, _ := strings.Cut(strings.TrimSpace(cmp.Or(string(printed), complaint.String())), "\n")
	if err != nil {
		return "", l.missing(fmt.Sprintf("%s does not work (%v: %s)", args[0], err, line))
	}
	return line, nil
}

func (l *Language) missing(reason string) error {
	if l.Install == "" {
		return fmt.Errorf("%s is not available: %s", l.Name, reason)
	}
	return fmt.Errorf("%s is not available: %s; install it with: %s", l.Name, reason, l.Install)
}

func (t *Toolchain) visible() []string {
	// The prefix is a literal path, whatever characters it holds.
	literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace
	patterns := append(t.Expand(t.Paths, Values{"home": literal(t.home)}), literal(t.tool))
	for _, part := range prefixParts {
		patterns = append(patterns, filepath.Join("/usr", part), filepath.Join(literal(t.home), part))
	}
	var paths []string
	for _, pattern := range append(patterns, systemPaths...) {
		matches, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
		for _, path := range matches {
			if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Shortcuts is the argument of a compile command that stands for those which only make it faster.
const Shortcuts = "{shortcuts}"

// Values gives meanings to placeholders such as {source}.
type Values map[string]string

// Expand fills in a command. An argument that is exactly {flags} becomes the language's flags.
func (t *Toolchain) Expand(args []string, values Values) []string {
	all := Values{"tool": t.tool, "home": t.home}
	maps.Copy(all, values)
	var pairs []string
	for name, value := range all {
		pairs = append(pairs, "{"+name+"}", value)
	}
	replacer := strings.NewReplacer(pairs...)
	var expanded []string
	for _, arg := range args {
		parts := []string{arg}
		if arg == "{flags}" {
			parts = t.Flags
		}
		for _, part := range parts {
			expanded = append(expanded, replacer.Replace(part))
		}
	}
	return expanded
}

// Environment expands settings of the form NAME=value; of two with one name, the later holds.
func (t *Toolchain) Environment(settings []string, values Values) []string {
	byName := map[string]string{}
	for _, setting := range t.Expand(settings, values) {
		name, _, _ := strings.Cut(setting, "=")
		byName[name] = setting
	}
	return slices.Sorted(maps.Values(byName))
}
