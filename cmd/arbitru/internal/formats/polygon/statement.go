package polygon

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	markdown "arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/judge/message"
)

type statement struct {
	source
	Language string `xml:"language,attr"`
}

var languageCodes = map[string]string{
	"english": "en", "romanian": "ro", "russian": "ru", "ukrainian": "uk", "chinese": "zh", "german": "de",
	"french": "fr", "spanish": "es", "italian": "it", "portuguese": "pt", "hungarian": "hu", "polish": "pl",
}

// sections have their file's name, then their heading in English and in Romanian.
var sections = [][3]string{
	{"legend"}, {"input", "Input", "Date de intrare"}, {"output", "Output", "Date de ieșire"},
	{"interaction", "Interaction", "Interacțiune"}, {"scoring", "Scoring", "Punctare"}, {"notes", "Notes", "Note"},
}

// readStatements makes Markdown of each language's sections, and keeps its PDF for what TeX alone can show.
func (p *reader) readStatements() {
	titles := map[string]string{}
	for _, title := range p.described.Titles {
		titles[title.Language], p.Title = title.Value, cmp.Or(p.Title, title.Value)
	}
	p.Title = cmp.Or(titles["english"], p.Title)
	pdfs := map[string]string{}
	for _, s := range p.described.Statements {
		if f, found := p.Locate(s.Path); found && s.Type == "application/pdf" {
			pdfs[s.Language] = p.Copy(f, "statement.pdf")
		}
	}
	for _, s := range p.described.Statements {
		text := p.sectionsIn(s.Language)
		if pdf := pdfs[s.Language]; pdf != "" {
			text += fmt.Sprintf("[PDF](%s)\n", pdf)
		}
		code := cmp.Or(languageCodes[s.Language], incoming.Slug(s.Language), "en")
		if text != "" {
			p.AddText("statement."+code+".md", "# "+cmp.Or(titles[s.Language], p.Title, p.Name)+"\n\n"+text)
		} else {
			p.Lose(i18n.Text("import.polygon.statement", "language", i18n.Clip(s.Language)))
		}
	}
}

func (p *reader) sectionsIn(language string) (text string) {
	folder := path.Join("statement-sections", language)
	for _, section := range sections {
		f, found := p.Find(folder + "/" + section[0] + ".tex")
		if !found {
			continue
		}
		tex, err := p.Text(f)
		if err != nil {
			p.Lose(message.TextOf(err))
			continue
		}
		if heading := section[1]; heading != "" && strings.TrimSpace(tex) != "" {
			if language == "romanian" {
				heading = section[2]
			}
			text += "## " + heading + "\n\n"
		}
		text += fromTeX(tex) + "\n\n"
	}
	page, _ := markdown.Render(text, "") // one that cannot be shown has no pictures
	for _, name := range page.Files {
		if f, found := p.Find(path.Join(folder, name)); found && !p.Has(name) {
			p.Copy(f, name)
		}
	}
	return text
}

var (
	formula = regexp.MustCompile(`(?s)\\.|\$\$.+?\$\$|\$.+?\$`)
	table   = regexp.MustCompile(`(?s)\\begin\{tabular\}\{(?:[^{}]|\{[^{}]*\})*\}(.*?)\\end\{tabular\}`)
	// rewrites cover the text commands that Polygon's own HTML statements do.
	rewrites = []struct {
		tex *regexp.Regexp
		to  string
	}{
		{regexp.MustCompile(`(?m)(^|[^\\])%.*$`), "$1"},
		{regexp.MustCompile(`(?m)^[ \t]+|\\hline|\\(?:small|large|Large|noindent|centering)\b`), ""},
		{regexp.MustCompile(`\\includegraphics(?:\[[^\]]*\])?\{([^{}]*)\}`), "![]($1)"},
		{regexp.MustCompile("``|''"), `"`},
		{regexp.MustCompile(`\\(?:texttt|tt|t)\{([^{}]*)\}`), "`$1`"},
		{regexp.MustCompile(`\\(?:textit|emph|it|underline)\{([^{}]*)\}`), "*$1*"},
		{regexp.MustCompile(`\\(?:textbf|bf)\{([^{}]*)\}|\{\\bf ([^{}]*)\}`), "**$1$2**"},
		{regexp.MustCompile(`\\(?:begin|end)\{(?:itemize|enumerate|center)\}`), "\n"},
		{regexp.MustCompile(`\\(?:begin|end)\{(?:verbatim|lstlisting)\}`), "\n```"},
		{regexp.MustCompile(`\\item\b\s*`), "- "},
		{regexp.MustCompile(`~`), "\u00a0"},
		{regexp.MustCompile(`---`), "—"},
	}
	blankLines = regexp.MustCompile(`\n{3,}`)
)

// fromTeX leaves formulas as they are, since a statement's Markdown takes the same ones.
func fromTeX(tex string) string {
	const mark = "\ufffc"
	var formulas []string
	text := formula.ReplaceAllStringFunc(strings.ReplaceAll(tex, mark, ""), func(found string) string {
		if found[0] != '$' {
			return found
		}
		formulas = append(formulas, strings.ReplaceAll(found, "\n", " "))
		return fmt.Sprint(mark, len(formulas)-1, mark)
	})
	for _, rewrite := range rewrites {
		text = rewrite.tex.ReplaceAllString(text, rewrite.to)
	}
	text = table.ReplaceAllStringFunc(text, func(found string) string {
		rows := "\n"
		for row := range strings.SplitSeq(table.FindStringSubmatch(found)[1], `\\`) {
			if row = strings.Join(strings.Fields(row), " "); row != "" {
				isFirst := rows == "\n"
				rows += "| " + strings.ReplaceAll(row, "&", "|") + " |\n"
				if isFirst {
					rows += strings.Repeat("|---", strings.Count(row, "&")+1) + "|\n"
				}
			}
		}
		return rows
	})
	restored := []string{`\\`, "  "}
	for i, written := range formulas {
		restored = append(restored, fmt.Sprint(mark, i, mark), written)
	}
	return strings.TrimSpace(blankLines.ReplaceAllString(strings.NewReplacer(restored...).Replace(text), "\n\n"))
}
