package author

import (
	"flag"
	"os"
	"os/exec"
	"testing"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/course"
)

var courseSeed = flag.Int64("course-seed", 0, "verify every exercise of the course, with the tests of this seed")

// fewExercises has the first exercise, one on arrays and one that asks for a function. None needs a long run.
func fewExercises() (some []*course.Exercise) {
	for _, number := range []int{1, 7, 11} {
		some = append(some, course.Shipped().Chapter(number).Exercises[0])
	}
	return some
}

func TestTheCourseIsSound(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	exercises := course.Shipped().Exercises
	if *courseSeed == 0 {
		exercises = fewExercises()
	}
	local, err := judge.Open(judge.Config{Cache: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(local.Close)
	needPython(t)
	for _, e := range exercises {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			verifyExercise(t, local, e)
		})
	}
}

func needPython(t *testing.T) {
	_, err := exec.LookPath("python3")
	if err != nil && (os.Getenv("CI") == "true" || *courseSeed != 0) {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func verifyExercise(t *testing.T, local *judge.Local, e *course.Exercise) {
	p, err := e.Open(*courseSeed)
	if err != nil {
		t.Fatal(err)
	}
	found, err := Tools{Judge: local, Problem: p, Status: func(message.Text) {}}.Verify(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range found.Checks {
		for _, fault := range check.Faults {
			t.Errorf("%s: %s", check.Subject, i18n.English(fault))
		}
	}
	for _, warning := range found.Warnings {
		t.Errorf("warning: %s", i18n.English(warning))
	}
	if len(found.Solutions) != len(p.Solutions) {
		t.Errorf("%d of its %d solutions were judged", len(found.Solutions), len(p.Solutions))
	}
	for _, s := range found.Solutions {
		if isRight := s.Verdict == string(judge.Accepted); isRight != s.Judgement.Score.Equal(p.MaxScore) {
			t.Errorf("%s, listed as %s, earns %v", s.File, Stated(s.Solution), s.Judgement.Score)
		}
	}
}
