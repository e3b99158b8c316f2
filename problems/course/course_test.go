package course

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/problems"
)

func TestEveryFolderIsOneExercise(t *testing.T) {
	dirs, err := fs.Glob(folders, "*/*")
	if err != nil || len(dirs) != len(Shipped().Exercises) {
		t.Errorf("%d folders give %d exercises (%v)", len(dirs), len(Shipped().Exercises), err)
	}
	titles := map[string]string{}
	for _, e := range Shipped().Exercises {
		if first := Shipped().Find(e.Name); first != e {
			t.Errorf("chapters %d and %d both have %s", first.Chapter, e.Chapter, e.Name)
		}
		for _, title := range slices.Compact([]string{e.Title.Ro, e.Title.En}) {
			if other, taken := titles[title]; taken {
				t.Errorf("%s and %s are both called %q", other, e.Name, title)
			}
			titles[title] = e.Name
		}
	}
}

func TestEveryChapterHasTenExercisesOrMore(t *testing.T) {
	for _, chapter := range Shipped().Chapters {
		if len(chapter.Exercises) < 10 {
			t.Errorf("chapter %d has %d", chapter.Number, len(chapter.Exercises))
		}
	}
}

func TestEveryExerciseIsWhole(t *testing.T) {
	for _, e := range Shipped().Exercises {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			// A seed cannot be given to a folder that states its own.
			p, err := e.Open(7)
			if err != nil {
				t.Fatal(err)
			}
			if p.Name != e.Name || p.Title != e.Title.Ro || p.Task.Type != e.Type {
				t.Errorf("problem.toml has %s, %q and %s; the folder, %q", p.Name, p.Title, p.Task.Type, e.Title.Ro)
			}
			// The inputs of an output task are in pupils' hands, so a release could not correct them.
			if e.Type == problems.OutputTask {
				t.Error("it is an output task")
			}
			checkTeaching(t, e)
			checkStatements(t, e)
			checkSolutions(t, p)
			checkTests(t, e, p)
		})
	}
}

func checkTeaching(t *testing.T, e *Exercise) {
	if e.Difficulty < 1 || e.Difficulty > Hardest {
		t.Errorf("its difficulty is %d", e.Difficulty)
	}
	if ro, en := len(e.Hints("ro")), len(e.Hints("en")); ro == 0 || ro != en {
		t.Errorf("it has %d hints in Romanian, and %d in English", ro, en)
	}
	for _, language := range []string{"ro", "en"} {
		if e.Note(language) == "" || slices.Contains(e.Hints(language), "") {
			t.Errorf("its note or a hint is empty in %s", language)
		}
	}
}

var usualParts = map[string][]string{
	"ro": {"Cerința", "Date de intrare", "Date de ieșire", "Restricții"},
	"en": {"Task", "Input", "Output", "Constraints"},
}

func checkStatements(t *testing.T, e *Exercise) {
	for language, parts := range usualParts {
		text := e.Statement.In(language)
		if !strings.HasPrefix(text, "# ") {
			t.Errorf("the statement in %s has no title", language)
		}
		for _, part := range parts {
			if !strings.Contains(text, "\n## "+part+"\n") {
				t.Errorf("the statement in %s lacks %q", language, part)
			}
		}
		if strings.Contains(text, "![") {
			t.Errorf("the statement in %s has a picture, which the course's page does not serve", language)
		}
	}
	if strings.Count(e.Statement.Ro, "\n## ") != strings.Count(e.Statement.En, "\n## ") {
		t.Error("the statements have different parts")
	}
	if strings.ContainsAny(e.Statement.Ro+e.Note("ro")+strings.Join(e.Hints("ro"), ""), "şţŞŢ") {
		t.Error("the Romanian has a cedilla in place of a comma")
	}
}

func checkSolutions(t *testing.T, p *problems.Problem) {
	var right []string
	wrong := 0
	for _, solution := range p.Solutions {
		if solution.Verdict == "AC" {
			right = append(right, path.Ext(solution.File))
		} else {
			wrong++
		}
	}
	if !slices.Contains(right, ".cpp") || !slices.Contains(right, ".py") || wrong == 0 {
		t.Errorf("its right solutions are %q, and it has %d wrong ones", right, wrong)
	}
	if files, _ := fs.Glob(p.FS, "solutions/*"); len(files) != len(p.Solutions) {
		t.Errorf("it lists %d of the solutions %q", len(p.Solutions), files)
	}
	for _, name := range slices.Concat(p.Task.Offer, p.Task.Start) {
		if name == "teaching.toml" || strings.HasPrefix(name, "solutions/") || strings.HasPrefix(name, "generators/") {
			t.Errorf("pupils are given %s", name)
		}
	}
}

func checkTests(t *testing.T, e *Exercise, p *problems.Problem) {
	examples := 0
	for _, test := range p.Tests(p.Seed) {
		switch {
		case test.InputFile == "" && !test.Example:
		case test.InputFile == "" || test.AnswerFile == "" || !test.Example || !test.Points.IsZero():
			t.Errorf("test %s is neither drawn and hidden, nor a stored example with no points", test.Name)
		default:
			examples++
			input, _ := fs.ReadFile(p.FS, test.InputFile) // it has loaded
			if strings.Contains(e.Statement.Ro+e.Statement.En, "```\n"+strings.TrimSpace(string(input))+"\n```") {
				t.Errorf("a statement quotes %s, so a page would not show that example", test.InputFile)
			}
		}
	}
	if examples == 0 {
		t.Error("it has no example")
	}
}

func TestAnExerciseThatCannotBeReadSaysWhyAndSparesTheOthers(t *testing.T) {
	root := fstest.MapFS{}
	for _, name := range []string{"problem.toml", "statement.ro.md", "statement.en.md"} {
		root["02/01-broken/"+name] = &fstest.MapFile{}
	}
	root["02/01-broken/teaching.toml"] = &fstest.MapFile{Data: []byte("dificulty = 1")}
	root["02/05-next/teaching.toml"] = &fstest.MapFile{Data: []byte("difficulty = 3")}
	c := Read(root)
	if _, err := c.Find("broken").Open(0); err == nil || !strings.Contains(err.Error(), "course:broken: teaching.toml") {
		t.Error(err)
	}
	if next := c.Find("next"); next.Chapter != 2 || next.Place != 2 || next.Difficulty != 3 {
		t.Errorf("%+v", next)
	}
}
