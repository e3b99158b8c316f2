package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/problems/plaintext"
)

// Protocols lists what Options.Protocol may be.
func Protocols() []string {
	return []string{"testlib", "cms", "kattis", "kilonova-legacy", "infoarena", "oji"}
}

const noChecker = "none"

var (
	checkerStem   = regexp.MustCompile(`^(.*[-_.])?(verif.*|checker.*|check|eval|evaluator)$`)
	quotedInclude = regexp.MustCompile(`(?m)^\s*#\s*include\s*(?:"([\w.+-]+\.(?:h|hpp))"|<(testlib\.h)>)`)
	// These are found without the archive's help, even if written in quotes.
	systemHeaders = []string{"assert.h", "ctype.h", "float.h", "limits.h", "math.h", "stdarg.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h"}
)

func isNamedLikeChecker(f archive.File) bool {
	return checkerStem.MatchString(strings.ToLower(stemOf(f))) && !inFolder(f, "submissions")
}

func (p *plan) isChecker(f archive.File) bool { return isNamedLikeChecker(f) && p.isSource(f) }

// findChecker takes the checker of a flat layout, if the layout says how to run it.
func (p *plan) findChecker() error {
	sources := p.matching(p.isChecker)
	binaries := p.matching(func(f archive.File) bool {
		return isNamedLikeChecker(f) && slices.Contains([]string{".exe", ".com", ".bin", ".class", ""}, extensionOf(f))
	})
	p.use(binaries...)
	switch {
	case len(sources) > 1:
		return fmt.Errorf("%s could each be the checker; choose with --checker FILE --protocol P, or give --checker none", listFiles(sources))
	case len(sources) == 1:
		protocol := cmp.Or(p.options.Protocol, p.impliedProtocol(sources[0]))
		if protocol == "" {
			return fmt.Errorf("%q looks like a checker, but nothing says how to run it; give --protocol with one of %s, or --checker none",
				sources[0].Name, strings.Join(Protocols(), ", "))
		}
		return p.takeChecker(sources[0], protocol, false)
	case len(binaries) > 0:
		p.warn("the checker %s is a compiled program, which cannot be run here, so outputs must match the answers and there are no partial scores; "+
			"if the problem needs it, give its source with --checker FILE --protocol P", listFiles(binaries))
	case p.format == kilonovaFormat && slices.ContainsFunc(p.files, isKilonovaSubmission):
		p.warn("Kilonova exports no private checker; if arbitru verify finds other scores than those of the submissions, give one with --checker FILE --protocol cms")
	}
	return nil
}

func (p *plan) impliedProtocol(checker archive.File) string {
	switch stem := strings.ToLower(stemOf(checker)); {
	case p.format == kilonovaFormat && stem == "checker":
		return "cms"
	case p.format == kilonovaFormat && stem == "checker_legacy":
		return "kilonova-legacy"
	case p.format == infoarenaFormat && (stem == "eval" || stem == "grader_eval"):
		return "infoarena"
	case p.format == olympiadFormat && strings.Contains(stem, "verif"):
		return "oji"
	default:
		return ""
	}
}

// takeChecker copies a checker or an interactor from the archive, with the headers that it includes.
func (p *plan) takeChecker(f archive.File, protocol string, interactive bool) error {
	text, err := p.text(f)
	if err != nil {
		return fmt.Errorf("the checker %w; it must be a source", err)
	}
	return p.addChecker(f.Name, text, protocol, interactive, func(header string) (string, error) {
		beside, found := p.find(path.Join(path.Dir(f.Name), header))
		if !found {
			return "", fs.ErrNotExist
		}
		return p.text(beside)
	})
}

// addChecker looks for each header with beside, and then anywhere in the archive.
func (p *plan) addChecker(name, text, protocol string, interactive bool, beside func(header string) (string, error)) error {
	file := archive.File{Name: name}
	if !p.isSource(file) {
		return fmt.Errorf("the checker %q is not a source in a supported language", name)
	}
	to := path.Join("checker", fileName(file))
	if p.check = (check{protocol: protocol, program: to, from: name}); interactive {
		p.check.program, p.check.interactor = "", to
	}
	p.texts = map[string]string{to: text}
	for pending := []string{text}; len(pending) > 0; pending = pending[1:] {
		for _, match := range quotedInclude.FindAllStringSubmatch(pending[0], -1) {
			header := match[1] + match[2]
			if _, done := p.texts["checker/"+header]; done || len(p.texts) > maxHeaders {
				continue
			}
			content, err := beside(header)
			if at := slices.IndexFunc(p.files, func(f archive.File) bool { return strings.EqualFold(path.Base(f.Name), header) }); err != nil && at >= 0 {
				content, err = p.text(p.files[at])
			}
			if err == nil {
				p.texts["checker/"+header], pending = content, append(pending, content)
			} else if !slices.Contains(systemHeaders, header) {
				p.warn("the checker includes %q, which is not with it; it will not compile until that file is beside it", header)
			}
		}
	}
	return nil
}

// settleChecker applies --checker and --protocol.
func (p *plan) settleChecker() error {
	name, protocol := p.options.Checker, p.options.Protocol
	switch hasOwn := p.check.from != ""; {
	case name == noChecker && protocol != "":
		return errors.New("--protocol does not go with --checker none")
	case name == noChecker, name == "" && (protocol == "" || protocol == p.check.protocol):
		return nil
	case name == "" && !hasOwn && protocol == "kattis":
		p.check.protocol = protocol
		return nil
	case name == "":
		return fmt.Errorf("it has no checker of the protocol %s; give one with --checker FILE", protocol)
	case protocol == "":
		return fmt.Errorf("--checker needs --protocol, one of %s; each passes the files in another order", strings.Join(Protocols(), ", "))
	}
	if protocol != "kattis" {
		for _, t := range p.tests {
			t.flags = nil
		}
	}
	text, err := readText(name)
	if inside, found := p.find(path.Clean(name)); found && errors.Is(err, fs.ErrNotExist) {
		return p.takeChecker(inside, protocol, p.interactive)
	} else if err != nil {
		return fmt.Errorf("the checker %q: %w; it must be a source", name, err)
	}
	if inside, found := p.find(filepath.Base(name)); found {
		p.use(inside)
	}
	return p.addChecker(name, text, protocol, p.interactive, func(header string) (string, error) {
		return readText(filepath.Join(filepath.Dir(name), header))
	})
}

// readText reads a source on disk. It may lie in an untrusted folder, so no link leads out of its own.
func readText(name string) (string, error) {
	root, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return "", cmp.Or(errors.Unwrap(err), err)
	}
	defer root.Close()
	info, err := root.Stat(filepath.Base(name))
	switch {
	case err != nil:
		return "", cmp.Or(errors.Unwrap(err), err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > int64(maxTextFile):
		return "", syscall.EFBIG
	}
	data, err := root.ReadFile(filepath.Base(name))
	if err != nil {
		return "", cmp.Or(errors.Unwrap(err), err)
	}
	return plaintext.Decode(data)
}
