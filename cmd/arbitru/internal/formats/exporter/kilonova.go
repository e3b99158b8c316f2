package exporter

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/kilonova"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/problems"
	"arbitru/problems/units"
)

var errInteractor = i18n.Fail("export.refusal.interactor")

const mostDecimals = 4

// Kilonova refuses an archive that asks for more memory than its usual setting, or has a longer line of properties.
const (
	kilonovaMemory      = 640 * units.MiB
	kilonovaLongestLine = 64*units.KiB - 1
)

func (p *Package) planKilonova() error {
	if p.problem.Check.Interactor != nil {
		return errInteractor
	}
	name, onConsole := p.kilonovaFiles()
	for i := range p.tests {
		p.addTest(fmt.Sprintf("%d-%s.in", i+1, name), fmt.Sprintf("%d-%s.ok", i+1, name), i)
	}
	limits, all := p.problem.Limits, p.subtasks()
	decimals := p.precision(all, mostDecimals)
	if limits.Memory > kilonovaMemory {
		p.lose(i18n.Text("export.memory", "here", limits.Memory, "there", kilonovaMemory))
		limits.Memory = kilonovaMemory
	}
	scoring := p.kilonovaScoring(all, decimals)
	for line := range strings.Lines(scoring) {
		if units.Bytes(len(line)) > kilonovaLongestLine {
			return i18n.Fail("export.refusal.long_groups", "bytes", len(line))
		}
	}
	// Kilonova refuses a key that it does not know.
	p.addText("grader.properties", scoring+fmt.Sprintf(
		"time=%v\nmemory=%v\nconsole_input=%t\ntest_name=%s\nproblem_name=%s\ndefault_score=%s\nscore_precision=%d\n"+
			"scoring_strategy=max_submission\n",
		limits.Time.Seconds(), float64(limits.Memory)/float64(units.MiB), onConsole, name, p.problem.Title,
		decimal(p.problem.FreePoints, decimals), decimals))
	p.noteSizeLimits()
	p.loseBuildFlags(kilonova.BuildFlags())
	graders, languages, err := p.kilonovaGraders()
	if err != nil {
		return err
	}
	if err := p.kilonovaAttachments(graders); err != nil {
		return err
	}
	p.kilonovaSubmissions(languages, onConsole)
	return nil
}

func (p *Package) kilonovaFiles() (name string, onConsole bool) {
	io := p.problem.IO
	name, hasUsualName := strings.CutSuffix(io.Input, ".in")
	if hasUsualName && io.Output == name+".out" {
		return name, false
	}
	name = cmp.Or(incoming.Slug(p.problem.Name), "problem")
	if io != (problems.IO{}) {
		p.lose(i18n.Text("export.kilonova_files", "name", name))
	}
	return name, io == problems.IO{}
}

// kilonovaScoring writes tests.txt, and returns the lines for groups if there are any.
func (p *Package) kilonovaScoring(all []subtask, decimals int) string {
	p.loseWholeRule(all)
	weights, own := rounded(all, decimals), slices.Repeat([]string{"0"}, len(p.tests))
	var groups []string
	for i, s := range all {
		groups = append(groups, inRanges(s.tests))
		if p.scoresEachAlone() {
			own[s.tests[0]] = weights[i]
		}
	}
	var list strings.Builder
	for i, points := range own {
		fmt.Fprintln(&list, i+1, points)
	}
	p.addText("tests.txt", list.String())
	if p.scoresEachAlone() {
		return ""
	}
	return fmt.Sprintf("groups=%s\nweights=%s\n", strings.Join(groups, ","), strings.Join(weights, ","))
}

// inRanges writes ascending positions as Kilonova numbers them: 1-3;5.
func inRanges(positions []int) string {
	var ranges []string
	start := 0
	for i, position := range positions {
		if i+1 < len(positions) && positions[i+1] == position+1 {
			continue
		}
		written := strconv.Itoa(positions[start] + 1)
		if i > start {
			written += "-" + strconv.Itoa(position+1)
		}
		ranges, start = append(ranges, written), i+1
	}
	return strings.Join(ranges, ";")
}

// kilonovaGraders keeps the sources of one language, since Kilonova links those in C and in C++ together.
// It also returns the extensions of the submissions that they serve, or nil if there are no graders.
func (p *Package) kilonovaGraders() (files, languages []string, err error) {
	files, err = p.cGraders()
	if err != nil || len(files) == 0 {
		return nil, nil, err
	}
	names, texts := map[string][]string{}, map[string][]string{}
	for _, name := range files {
		text, err := p.text(name)
		if err != nil {
			return nil, nil, i18n.Fail("check.in_file", "file", name, "why", err)
		}
		extension := usualExtension(name)
		names[extension], texts[extension] = append(names[extension], name), append(texts[extension], text)
	}
	without := func(extension string) []string {
		return slices.DeleteFunc(files, func(name string) bool { return usualExtension(name) == extension })
	}
	// Graders in C serve C++ too there, unless a .hpp rules C out.
	isShared := slices.Equal(slices.Sorted(slices.Values(texts[".c"])), slices.Sorted(slices.Values(texts[".cpp"])))
	if len(names[".cpp"]) == 0 || isShared && len(names[".hpp"]) == 0 {
		return without(".cpp"), []string{".c", ".cpp"}, nil
	}
	for _, name := range names[".c"] {
		p.lose(i18n.Text("export.c_grader", "file", name))
	}
	return without(".c"), []string{".cpp"}, nil
}

// kilonovaExtension names a submission's standard, as Kilonova's own exports do.
func kilonovaExtension(name string) string {
	if extension := exactExtension(name); extension != ".cpp" {
		return extension
	}
	return ".cpp17"
}

func (p *Package) markAttachment(name string, flags kilonova.Properties) {
	text, _ := json.Marshal(flags) // it has only truths
	p.addText(name+".att_props", string(text))
}

// kilonovaAttachments always has a checker, since Kilonova's own comparison minds line breaks.
func (p *Package) kilonovaAttachments(graders []string) error {
	const folder = "attachments/"
	checker, err := p.checker("cms")
	if err != nil {
		return err
	}
	// Some versions of Kilonova give g++ a checker under its own name, and g++ knows only .cpp, which is C++17 there.
	// They also fail on a checker that is not compiled.
	if isNewerCpp(checker.extension) || checker.extension == ".py" {
		p.lose(i18n.Text("export.kilonova_checker", "file", "checker"+checker.extension))
	} else {
		checker.extension = usualExtension(checker.extension)
	}
	p.addProgram(folder+"checker", checker)
	p.markAttachment(folder+"checker"+checker.extension, kilonova.Properties{Private: true, Exec: true})
	for _, name := range graders {
		isOffered, to := slices.Contains(p.offered(), name), folder+path.Base(name)
		if stem := strings.TrimSuffix(path.Base(name), path.Ext(name)); isC(usualExtension(name)) && stem == "main" {
			to = p.free(folder + "grader" + path.Ext(name)) // that is the submission's name there
		}
		p.addCopy(to, name)
		p.markAttachment(to, kilonova.Properties{Visible: isOffered, Private: !isOffered, Exec: true})
	}
	for _, name := range p.offered() {
		if !slices.Contains(graders, name) {
			to := p.free(folder + path.Base(name))
			p.addCopy(to, name)
			p.markAttachment(to, kilonova.Properties{Visible: true})
		}
	}
	if p.problem.Task.Type == problems.OutputTask {
		p.addText(folder+".output_only", "")
		p.markAttachment(folder+".output_only", kilonova.Properties{Private: true, Exec: true})
		if len(p.tests) > 1 {
			p.lose(i18n.Text("export.one_output", "tests", len(p.tests)))
		}
	}
	languages, err := p.addStatements(statementLayout{
		usual:    "ro",
		name:     func(language string) string { return folder + "statement-" + language + ".md" },
		pictures: p.kilonovaPictures, complete: p.withExamples,
	})
	if own := statement.PDFOf(p.problem); len(languages) == 0 && own != "" {
		p.addCopy(folder+"statement-ro.pdf", own)
	}
	return err
}

func (p *Package) kilonovaSubmissions(languages []string, onConsole bool) {
	isTaken := func(extension string) bool { return languages == nil || slices.Contains(languages, extension) }
	for i, s := range p.singleSolutions(isTaken) {
		ending := kilonovaExtension(s.File)
		source, _ := p.text(s.File) // one that cannot be read fails when it is copied
		if !onConsole && strings.Contains(source, "ONLINE_JUDGE") && len(p.problem.BuildFlags) == 0 {
			p.lose(i18n.Text("export.online_judge", "file", s.File))
		}
		if ending == ".pas" && !slices.Contains(p.problem.BuildFlags["pascal"], "-Mobjfpc") {
			p.lose(i18n.Text("export.pascal_integer", "file", s.File))
		}
		// Kilonova takes a Java file's name for that of its main class.
		if own := p.javaName(s); own != "" {
			ending = "/" + own
		}
		p.addCopy("", s.File).rename = func(ctx context.Context) (string, error) {
			score, err := p.scoreOf(ctx, s)
			return fmt.Sprintf("submissions/%d-%sp%s", i+1, decimal(score, mostDecimals), ending), err
		}
	}
}
