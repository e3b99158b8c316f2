package similar

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func load(t testing.TB, sets ...string) (sources []Source) {
	t.Helper()
	for _, set := range sets {
		archive, err := txtar.ParseFile("testdata/" + set + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			user, _, _ := strings.Cut(file.Name, ".")
			sources = append(sources, Source{User: user, FileName: file.Name, Text: string(file.Data)})
		}
	}
	return sources
}

// related reads the labels: pupil07-2a is a copy of pupil07, and so related to its other copies too.
func related(a, b *Source) bool {
	origin, _, _ := strings.Cut(a.User, "-")
	return strings.HasPrefix(b.User, origin)
}

// A tally counts pairs: rightly shown, wrongly shown, and related but not shown.
type tally struct{ right, wrong, missed int }

func (t *tally) add(sources []Source, note func(format string, args ...any)) {
	scores := map[[2]string]float64{}
	for _, pair := range Compare(sources).Pairs {
		scores[[2]string{pair.A.User, pair.B.User}] = pair.Similarity
	}
	for _, a := range sources {
		for _, b := range sources {
			switch score := scores[[2]string{a.User, b.User}]; {
			case a.User >= b.User:
			case related(&a, &b) && score >= Threshold:
				t.right++
			case related(&a, &b):
				t.missed++
				note("missed %s and %s at %.2f", a.User, b.User, score)
			case score >= Threshold:
				t.wrong++
				note("wrongly shown: %s and %s at %.2f", a.User, b.User, score)
			}
		}
	}
}

func (t tally) String() string {
	return fmt.Sprintf("precision %d/%d, recall %d/%d", t.right, t.right+t.wrong, t.right, t.right+t.missed)
}

// TestLabelledSets keeps the figures in docs/similar.md from getting worse. Run it with -v to see them.
func TestLabelledSets(t *testing.T) {
	slow(t)
	for _, c := range []struct {
		set            string
		inClass, alone tally
	}{
		{"gondola", tally{29, 0, 1}, tally{29, 0, 1}},
		{"gladiatori", tally{4, 0, 7}, tally{6, 0, 5}},
	} {
		t.Run(c.set, func(t *testing.T) {
			sources := load(t, c.set, c.set+"-copies")
			var inClass, alone tally
			inClass.add(sources, t.Logf)
			for i, a := range sources {
				for _, b := range sources[:i] {
					alone.add([]Source{a, b}, func(string, ...any) {})
				}
			}
			t.Logf("as one class: %v; as classes of two: %v", inClass, alone)
			if inClass.wrong > c.inClass.wrong || inClass.right < c.inClass.right || alone.wrong > c.alone.wrong || alone.right < c.alone.right {
				t.Errorf("want no worse than %v and %v", c.inClass, c.alone)
			}
		})
	}
}

func TestSixCopiesAmongForty(t *testing.T) {
	class := slices.Concat(load(t, "gondola")[:34], load(t, "gondola-copies")[:6])
	comparison := Compare(class)
	for _, pair := range comparison.Pairs[:18] {
		if !related(pair.A, pair.B) {
			t.Errorf("%s and %s rank among the copies, at %v", pair.A.User, pair.B.User, pair.Similarity)
		}
	}
	groups := Groups(comparison.AtLeast(Threshold))
	t.Logf("groups: %v", groups)
	if len(groups) != 1 || len(groups[0]) != 7 || !slices.Contains(groups[0], "pupil01") {
		t.Errorf("groups %v, want pupil01 with its copies", groups)
	}
}
