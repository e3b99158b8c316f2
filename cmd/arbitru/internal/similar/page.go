package similar

import (
	_ "embed" // for the page's template and style
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"arbitru/cmd/arbitru/internal/report/highlight"
	"arbitru/problems/plaintext"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed section.css
	sectionStyle string

	// Parsed on first use, since every command starts this binary.
	templates = sync.OnceValue(func() *template.Template {
		functions := template.FuncMap{"text": plaintext.Printable, "join": strings.Join}
		return template.Must(template.New("page").Funcs(functions).Parse(pageTemplate))
	})
)

// These keep a page small enough to open.
const (
	mostListed     = 500
	mostSideBySide = 60
	mostOpen       = 3
	mostShownBytes = 32 << 10
	mostShownLines = 1000
)

// CSS is the style of a Section, which needs highlight.CSS too. It touches nothing outside the section.
func CSS() template.CSS { return template.CSS(sectionStyle) }

// Section returns the pairs that reach threshold as a part of a page: the
// caution, the groups, a table and the sources side by side. Its headings are
// h3. Its element ids begin with id, which must differ between sections of a page.
func (c Comparison) Section(id string, threshold float64) (template.HTML, error) {
	var html strings.Builder
	err := templates().ExecuteTemplate(&html, "section", c.view(id, threshold))
	return template.HTML(html.String()), err
}

// WritePage writes the Section as a self-contained page.
func (c Comparison) WritePage(w io.Writer, problem string, threshold float64) error {
	return templates().Execute(w, struct {
		Problem string
		Style   template.CSS
		Section sectionView
	}{problem, highlight.CSS + CSS(), c.view("pair", threshold)})
}

type sectionView struct {
	Comparison
	Caution, Threshold string
	Found, Compared    int
	Groups             [][]string
	Listed             []pairView
}

type pairView struct {
	Pair
	ID      string
	Open    bool
	Matches int
	Sides   []sideView // nil for a pair that is only listed
}

type sideView struct {
	*Source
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
	There     Lines
}

func (c Comparison) view(id string, threshold float64) sectionView {
	pairs := c.AtLeast(threshold)
	view := sectionView{Comparison: c, Caution: Caution, Threshold: fmt.Sprintf("%.4g%%", 100*threshold), Found: len(pairs)}
	view.Groups = slices.DeleteFunc(c.SimilarGroups(threshold), func(group []string) bool { return len(group) < 3 })
	// Pairs that join groups come first for room, so that one large ring does not crowd out everyone else.
	_, joined := link(pairs)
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

func sideOf(source *Source) sideView {
	side := sideView{Source: source, Cut: len(source.Text) > mostShownBytes}
	for i, code := range highlight.Lines(source.Text[:min(len(source.Text), mostShownBytes)], source.Language, source.FileName) {
		if i == mostShownLines {
			side.Cut = true
			break
		}
		side.Lines = append(side.Lines, lineView{Number: i + 1, Code: code})
	}
	return side
}

func (s *sideView) mark(lines Lines, label labelView) {
	for n := lines.First; n <= min(lines.Last, len(s.Lines)); n++ {
		line := &s.Lines[n-1]
		if line.Tint = 2 - label.Number%2; n == lines.First {
			line.Labels = append(line.Labels, label)
		}
	}
}
