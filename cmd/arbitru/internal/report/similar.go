package report

import (
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// These keep a page small enough to open.
const (
	mostListed     = 500
	mostSideBySide = 60
	mostOpen       = 3
	mostShownBytes = 32 << 10
	mostShownLines = 1000
)

// SimilarCSS is the style of a SimilarSection, which needs highlight.CSS too. It touches nothing outside the section.
func SimilarCSS() template.CSS { return style("similar.css") }

// SimilarSection gives the pairs worth a look as a part of a page. Its headings are h3.
// Its element ids begin with id, which must differ between sections of a page.
func SimilarSection(language, id string, c similar.Comparison) (template.HTML, error) {
	return fragment(language, "section", sectionOf(c, id, similar.Threshold))
}

// WriteSimilar writes the pairs that reach threshold as a page that needs no other file.
func WriteSimilar(w io.Writer, language, problem string, c similar.Comparison, threshold float64) error {
	return render(w, language, "similar.html", struct {
		Problem string
		Section sectionView
	}{problem, sectionOf(c, "pair", threshold)})
}

// Likeness is a pair's similarity as a teacher reads it.
func Likeness(p similar.Pair) message.Text {
	if p.Identical && p.Similarity == 1 {
		return i18n.Text("copies.identical")
	}
	return i18n.Text("copies.percent", "percent", p.Percent())
}

// IdenticalUsers names those who handed in one text, and says if that may be chance.
func IdenticalUsers(text similar.IdenticalText) message.Text {
	users := strings.Join(text.Users, ", ")
	if text.Short {
		return i18n.Text("copies.by_chance", "users", users)
	}
	return message.Quote(users)
}

type sectionView struct {
	similar.Comparison
	// Threshold is a percentage.
	Threshold       units.Points
	Found, Compared int
	Groups          [][]string
	Listed          []pairView
}

type pairView struct {
	similar.Pair
	ID      string
	Open    bool
	Matches int
	Sides   []sideView // nil for a pair that is only listed
}

type sideView struct {
	*similar.Source
	Lines []lineView
	Cut   bool
}

type lineView struct {
	Number int
	Code   template.HTML
	// Tint is 0 outside a match, and otherwise alternates between 1 and 2.
	Tint   int
	Labels []labelView
}

// A labelView stands where a match begins, and links to its other side.
type labelView struct {
	Number    int
	ID, Other string
	There     similar.Lines
}

func sectionOf(c similar.Comparison, id string, threshold float64) sectionView {
	pairs := c.AtLeast(threshold)
	view := sectionView{Comparison: c, Threshold: units.Ratio(int64(math.Round(threshold*1e4)), 100), Found: len(pairs)}
	view.Groups = slices.DeleteFunc(c.SimilarGroups(threshold), func(group []string) bool { return len(group) < 3 })
	// Pairs that join groups come first for room, so that one large ring does not crowd out everyone else.
	joined := similar.Joining(pairs)
	chosen := map[int]int{}
	for _, joining := range []bool{true, false} {
		for i := 0; i < len(pairs) && len(chosen) < mostListed; i++ {
			if joined[i] == joining {
				chosen[i] = len(chosen)
			}
		}
	}
	for i, pair := range pairs {
		priority, listed := chosen[i]
		if !listed {
			continue
		}
		v := pairView{Pair: pair, ID: fmt.Sprintf("%s-%d", id, i+1), Open: priority < mostOpen}
		if priority < mostSideBySide {
			v.layOut()
			view.Compared++
		}
		view.Listed = append(view.Listed, v)
	}
	return view
}

func (v *pairView) layOut() {
	matches := v.Pair.Matches()
	v.Matches, v.Sides = len(matches), []sideView{sideOf(v.A), sideOf(v.B)}
	for i, match := range matches {
		inA, inB := fmt.Sprintf("%s-a%d", v.ID, i+1), fmt.Sprintf("%s-b%d", v.ID, i+1)
		v.Sides[0].mark(match.A, labelView{i + 1, inA, inB, match.B})
		v.Sides[1].mark(match.B, labelView{i + 1, inB, inA, match.A})
	}
}

func sideOf(source *similar.Source) sideView {
	side := sideView{Source: source, Cut: len(source.Text) > mostShownBytes}
	shown := source.Text[:min(len(source.Text), mostShownBytes)]
	for i, code := range highlight.Lines(shown, source.Language, source.FileName) {
		if i == mostShownLines {
			side.Cut = true
			break
		}
		side.Lines = append(side.Lines, lineView{Number: i + 1, Code: code})
	}
	return side
}

func (s *sideView) mark(lines similar.Lines, label labelView) {
	for n := lines.First; n <= min(lines.Last, len(s.Lines)); n++ {
		line := &s.Lines[n-1]
		line.Tint = 2 - label.Number%2
		if n == lines.First {
			line.Labels = append(line.Labels, label)
		}
	}
}
