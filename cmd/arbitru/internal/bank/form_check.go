package bank

import (
	"embed"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/plaintext"
	"arbitru/problems/protocol"
	"arbitru/problems/units"
)

// Checking is the part of a Form that says how an output is judged. Only the fields of the chosen way are used.
type Checking struct {
	Compare          string
	Tolerance, Lines string
	// Checker is a source, and CheckerExtension that of its file, with the dot.
	Checker, CheckerExtension, Protocol string
}

// The ways to compare.
const (
	CompareExactly   = "exact"
	CompareRoughly   = "tolerance"
	CompareLines     = "lines"
	CompareByChecker = "checker"
	// CompareAsStored is a way that the form cannot show, and can only replace.
	CompareAsStored = "stored"
)

// SkeletonProtocol is the protocol that a new checker starts with, and that the skeletons follow.
const SkeletonProtocol = "cms"

var plainChecking = Checking{Compare: CompareExactly, CheckerExtension: ".cpp", Protocol: SkeletonProtocol}

//go:embed skeletons
var skeletons embed.FS

var skeletonWords = regexp.MustCompile(`@\w+`)

// Skeleton is a working checker to start from, or "" if there is none with that extension.
func Skeleton(extension, language string) string {
	source, _ := skeletons.ReadFile("skeletons/checker" + extension) // a missing one is empty
	return skeletonWords.ReplaceAllStringFunc(string(source), func(word string) string {
		return i18n.In(language).Say("form.skeleton." + word[1:])
	})
}

func (e *Edit) showChecking(f *Form) {
	check := e.from.Check
	f.Interactive = check.Interactor != nil
	switch {
	case e.manifest.Get("check", "tolerance") != "": // a function that gives real numbers has one unasked
		f.Compare, f.Tolerance = CompareRoughly, strconv.FormatFloat(check.Tolerance, 'f', -1, 64)
	case len(check.Lines) > 0:
		var percentages []string
		for _, share := range check.Lines {
			percentages = append(percentages, pointsAsTyped(share.Mul(hundred)))
		}
		f.Compare, f.Lines = CompareLines, strings.Join(percentages, " ")
	case check.Protocol != "":
		f.Compare = CompareAsStored
		if check.Program == nil || f.Interactive {
			return
		}
		if source, fits := Text(e.folder, check.Program.File, LargestText); fits {
			f.Compare, f.Protocol = CompareByChecker, check.Protocol
			f.Checker, f.CheckerExtension = source, path.Ext(check.Program.File)
		}
	}
}

func (e *Edit) applyChecking(was, f Form) error {
	if was.Interactive || f.Compare == CompareAsStored {
		return nil
	}
	if f.Compare != was.Compare {
		e.manifest.Remove(e.manifest.First("check"))
		if was.Compare == CompareByChecker {
			e.remove(e.from.Check.Program.File)
		}
		was.Checking = Checking{}
	}
	switch {
	case f.Compare == CompareRoughly && (was.Compare == "" || f.Tolerance != was.Tolerance):
		return e.applyTolerance(f.Tolerance)
	case f.Compare == CompareLines && (was.Compare == "" || f.Lines != was.Lines):
		return e.applyLines(f.Lines)
	case f.Compare == CompareByChecker:
		return e.applyChecker(was.Checking, f.Checking)
	}
	return nil
}

func (e *Edit) applyTolerance(typed string) error {
	spelling := strings.NewReplacer(",", ".", "10^", "1e", " ", "", "−", "-", "(", "", ")", "", "{", "", "}", "")
	tolerance, err := strconv.ParseFloat(spelling.Replace(typed), 64)
	if isFraction := tolerance > 0 && tolerance < 1; err != nil || !isFraction {
		return InField("tolerance", i18n.Refuse(i18n.Invalid, "form.bad_tolerance"))
	}
	e.manifest.Set("check", "tolerance", tolerance)
	return nil
}

func (e *Edit) applyLines(typed string) error {
	values, sum, err := readPercentages(strings.ReplaceAll(typed, ", ", " "))
	// A comma with no space after it is a decimal mark, unless only a list adds up.
	listed, listedSum, _ := readPercentages(strings.ReplaceAll(typed, ",", " "))
	switch {
	case err == nil && sum.Equal(hundred):
	case listedSum.Equal(hundred):
		values = listed
	case err != nil || len(values) == 0:
		return InField("lines", i18n.Refuse(i18n.Invalid, "form.bad_lines"))
	default:
		return InField("lines", i18n.Refuse(i18n.Invalid, "form.lines_sum", "sum", sum))
	}
	e.manifest.Set("check", "lines", values)
	return nil
}

func readPercentages(typed string) (values []any, sum units.Points, err error) {
	const most = 1000
	words := strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("%;+", r) })
	if len(words) > most {
		return nil, sum, strconv.ErrRange
	}
	for _, word := range words {
		percentage, err := parsePoints(word)
		if err != nil {
			return nil, units.Points{}, err
		}
		values, sum = append(values, pointsValue(percentage)), sum.Add(percentage)
	}
	return values, sum, nil
}

// applyChecker is given an empty was if the problem had no checker that the form showed.
func (e *Edit) applyChecker(was, c Checking) error {
	if blankAsEmpty(c.Checker) == "" && (was.Compare == "" || c.Checker != was.Checker) {
		return InField("checker", i18n.Refuse(i18n.Invalid, "form.no_checker"))
	}
	if !slices.Contains(protocol.Names(), c.Protocol) {
		return InField("protocol", i18n.Refuse(i18n.Invalid, "form.no_protocol"))
	}
	if c.Checker != was.Checker || c.CheckerExtension != was.CheckerExtension {
		name := e.freeName("checker/checker", c.CheckerExtension)
		if was.Compare != "" {
			old := e.from.Check.Program.File
			e.remove(old)
			name = e.freeName(strings.TrimSuffix(old, was.CheckerExtension), c.CheckerExtension)
		}
		if err := e.Put(name, []byte(plaintext.PlainSpaces(c.Checker))); err != nil {
			return InField("checker_extension", err)
		}
		if name != cleanPath(e.manifest.Get("check", "program")) {
			e.manifest.Set("check", "program", name)
		}
	}
	if c.Protocol != was.Protocol {
		e.manifest.Set("check", "protocol", c.Protocol)
		e.manifest.Set("check", "scale", "")
		e.manifest.Set("check", "flags", "")
	}
	return nil
}
