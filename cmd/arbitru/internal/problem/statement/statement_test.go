package statement

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFormulas(t *testing.T) {
	plain := strings.NewReplacer("<i>", "", "</i>", "", "\u00a0", " ", "\u202f", " ", "\u2009", " ", `<span class="formula">`, "", "<span", "[", "</span>", "]", ` class=`, "", "<p>", "", "</p>\n", "")
	for markdown, want := range map[string]string{
		`$1 \le n \leq 10^9$`:         "1 ≤ n ≤ 10<sup>9</sup>]",
		`$-10^{18} < a_{i+1}-1$`:      "−10<sup>18</sup> &lt; a<sub>i+1</sub> − 1]",
		`$a_1, a_2, \ldots, 1\,000$`:  "a<sub>1</sub>, a<sub>2</sub>, …, 1 000]",
		`$a*b*c$ and *this*`:          "a ∗ b ∗ c] and <em>this</em>",
		`$\frac{n}2$`:                 `["fraction">[>n][>2]]]`,
		`$x_i^2$`:                     `x["scripts"><sup>2</sup><sub>i</sub>]]`,
		`$\text{cel mult } \max(a)$`:  `["roman">cel mult ]max(a)]`,
		"$a +\nb$":                    "a + b]",
		"from $5 to $10, `$x$`, \\$":  "from $5 to $10, <code>$x$</code>, $",
		"x<sub>1</sub> is a set<int>": "x<sub>1</sub> is a set&lt;int&gt;",
	} {
		if page, err := Render(markdown, "/"); err != nil || plain.Replace(string(page.HTML)) != want {
			t.Errorf("%s gives %q, %v; want %q", markdown, plain.Replace(string(page.HTML)), err, want)
		}
	}
}

func TestOnlyPicturesInTheFolderAreAttached(t *testing.T) {
	page, err := Render("# Title\n![](./img/a%20b.PNG) [x](enunt.pdf) ![](../a.png) ![](/a.png) [y](tests/1.ok) ![](http://a.example/b.png)", "/p/")
	if err != nil || page.Title != "Title" || !slices.Equal(page.Files, []string{"img/a b.PNG", "enunt.pdf"}) || !strings.Contains(string(page.HTML), `src="/p/img/a%20b.PNG"`) {
		t.Errorf("%+v, %v", page, err)
	}
}

func TestNoStatementGivesAScript(t *testing.T) {
	pieces := strings.Fields(`$ $$ { } ^ _ \ \frac \sqrt [ ] \text \begin{cases} \end \not \left <script> <b <img onload=x> " & , ( ) javascript:x <!-- -->`)
	harmless := regexp.MustCompile(`</?(p|i|b|em|strong|sup|sub|br)>|</?span( class="[a-z ]+")?>|</?a( href="[^":]*")?( title="[^"]*")?>`)
	rapid.Check(t, func(t *rapid.T) {
		markdown := strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(pieces, " ", "\n")), 0, 200).Draw(t, "pieces"), "")
		page, err := Render("x"+strings.ReplaceAll(markdown, "\n", "\nx"), "/")
		if left := harmless.ReplaceAllString(string(page.HTML), ""); err != nil || strings.Contains(left, "<") {
			t.Fatalf("%s, %v", left, err)
		}
	})
}

func TestHostileNestingGivesAShallowPage(t *testing.T) {
	for _, opening := range []string{`{`, `x^`, `\frac`, `\sqrt[`, `\mathbf`, `\begin{cases}`} {
		page := formula(strings.Repeat(opening, 1000))
		depth, deepest := 0, 0
		for _, tag := range regexp.MustCompile(`</?s`).FindAllString(page, -1) {
			if tag == "</s" {
				depth--
			} else {
				depth++
			}
			deepest = max(deepest, depth)
		}
		if depth != 0 || deepest > 100 {
			t.Errorf("%s nests %d tags deep, and leaves %d open", opening, deepest, depth)
		}
	}
}
