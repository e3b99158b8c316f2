package advice

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/multifile"
	"arbitru/judge/message"
)

// Guest is a submission that is built into the problem's own program: a function or a fragment. It also holds what
// that program expects of it.
type Guest struct {
	Family *multifile.Family
	Text   string
	Wanted []multifile.Declaration
	// Module is the name by which the problem's files reach a function, if they use one. Used is what they take from it.
	Module string
	Used   []string
	// Checked is set if the problem's program itself finds any wrong signature: in C++ by not compiling, and in
	// Python as it runs.
	Checked bool
}

// Log is what a compiler said. Hidden concerns the problem's files, and may quote them.
type Log struct {
	Shown, Hidden string
	// OwnError is set if the compiler found an error in the submission's own lines.
	OwnError bool
}

// misfit reports whether a build that failed did so only in the problem's files.
func (l Log) misfit() bool { return l.Hidden != "" && !l.OwnError }

var definedTwice = regexp.MustCompile("multiple definition of [`'](\\w+)")

// OnCompileError gives hints in place of the part of the compiler's log that a pupil may not see.
func (g Guest) OnCompileError(log Log) message.Text {
	ownMain := g.ownMain()
	if taken := definedTwice.FindStringSubmatch(log.Hidden + log.Shown); taken != nil && taken[1] != "main" &&
		g.Family.Mentions(g.Family.Code(g.Text), taken[1]) {
		return ownMain + message.New("task.name_taken", message.Public("name", taken[1]))
	}
	if g.Module != "" && g.Family.Module != "" && ownMain == "" && !g.Family.Mentions(g.Family.Code(g.Text), g.Module) {
		return message.New("task.module_"+g.Family.Module, message.Public("name", g.Module)) + g.expected()
	}
	if g.Checked {
		return ownMain + g.checkedMisfit(log)
	}
	if !log.misfit() {
		if hints := ownMain + g.clashes(); ownMain == "" || hints != ownMain {
			return hints
		}
		return ownMain + g.expected()
	}
	if code := g.Family.Code(g.Text); strings.Count(code, "{") != strings.Count(code, "}") {
		return message.New("task.braces")
	}
	hints := g.missing() + g.clashes()
	if hints == "" && g.Family.Undefined != nil {
		hints = g.undefined(log.Hidden)
	}
	if hints == "" && ownMain == "" {
		return message.New("task.misfit") + g.expected()
	}
	if hints == "" {
		hints = g.expected()
	}
	return ownMain + hints
}

var linkerFailed = regexp.MustCompile(`ld returned|linker command failed`)

// checkedMisfit tells why the problem's program could not call the function, if that is what failed.
func (g Guest) checkedMisfit(log Log) message.Text {
	code := g.Family.Code(g.Text)
	switch {
	case g.Family.Interpreted:
		return ""
	case strings.Count(code, "{") != strings.Count(code, "}"):
		return message.New("task.braces")
	case log.OwnError || !strings.Contains(log.Hidden, "error:"):
		return ""
	case g.missing() != "":
		return g.missing()
	case linkerFailed.MatchString(log.Hidden):
		return g.undefined(log.Hidden)
	default:
		return wrongSignature(g.Wanted[0])
	}
}

// OnFailure names mismatches that compile all the same: a linker ignores some types, and an interpreter checks nothing
// in advance.
func (g Guest) OnFailure(passedAny bool) message.Text {
	switch {
	case g.Checked:
		return ""
	case g.Family.Interpreted && !passedAny:
		return g.ownMain() + g.missing() + g.clashes()
	case g.Family.ObjectFlag != "":
		return g.clashes()
	default:
		return ""
	}
}

func (g Guest) ownMain() message.Text {
	if g.Family.HasMain(g.Text) {
		return message.New("task.own_main")
	}
	return ""
}

func signature(d multifile.Declaration) message.Arg { return message.Public("signature", d.Text) }

func (g Guest) expected() (hints message.Text) {
	for _, wanted := range g.Wanted {
		hints += message.New("task.expected", signature(wanted))
	}
	return hints
}

func (g Guest) definitions(name string) []multifile.Declaration {
	return slices.DeleteFunc(g.Family.Declarations(g.Text), func(d multifile.Declaration) bool {
		return !d.Defined || g.Family.Fold(d.Name) != g.Family.Fold(name)
	})
}

func (g Guest) missing() (hints message.Text) {
	for _, wanted := range g.Wanted {
		if len(g.definitions(wanted.Name)) == 0 {
			hints += message.New("task.missing", message.Public("name", wanted.Name), signature(wanted))
		}
	}
	for _, name := range g.Used {
		if len(g.Wanted) == 0 && !g.Family.Mentions(g.Family.Code(g.Text), name) {
			hints = message.Join(hints, message.New("task.undefined", message.Public("name", name)))
		}
	}
	return hints
}

func wrongSignature(wanted multifile.Declaration) message.Text {
	return message.New("task.signature", message.Public("name", wanted.Name), signature(wanted))
}

var redefinedType = regexp.MustCompile(`#\s*define\s+(?:int|long|float|double)\b`)

func (g Guest) clashes() (hints message.Text) {
	if redefinedType.MatchString(g.Text) {
		return ""
	}
	for _, wanted := range g.Wanted {
		all := g.definitions(wanted.Name)
		if len(all) > 0 && !slices.ContainsFunc(all, func(d multifile.Declaration) bool { return !d.Clashes(wanted) }) {
			hints += wrongSignature(wanted)
		}
	}
	return hints
}

// undefined tells of the first name that the problem's files use and the submission does not define.
func (g Guest) undefined(log string) message.Text {
	match := g.Family.Undefined.FindStringSubmatch(log)
	if match == nil {
		return ""
	}
	name := g.Family.Signature(match[1]).Name
	for _, wanted := range g.Wanted {
		if g.Family.Fold(wanted.Name) == g.Family.Fold(name) {
			return wrongSignature(wanted)
		}
	}
	return message.New("task.undefined", message.Public("name", match[1])) + g.expected()
}
