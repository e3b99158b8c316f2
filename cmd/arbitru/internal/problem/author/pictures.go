package author

import (
	"maps"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/judge/message"
	"arbitru/problems"
)

// checkPictures finds the pictures and documents that pupils would not get. There is no check if none is wrong.
func checkPictures(p *problems.Problem) []Check {
	check := Check{Subject: "statement"}
	statements, err := p.Statements()
	if err != nil {
		check.Faults = append(check.Faults, message.TextOf(err))
	}
	for _, language := range slices.Sorted(maps.Keys(statements)) {
		file := strings.TrimSuffix("statement."+language, ".") + ".md"
		for _, name := range statement.Missing(p.FS, statements[language]) {
			check.Faults = append(check.Faults,
				i18n.Text("check.missing_picture", "statement", file, "file", i18n.Clip(name)))
		}
		page, _ := statement.Render(statements[language], "/") // one that cannot be shown has no pictures
		for _, address := range page.Unshown {
			check.Faults = append(check.Faults,
				i18n.Text("check.unshown_picture", "statement", file, "file", i18n.Clip(address)))
		}
	}
	if check.Faults == nil {
		return nil
	}
	return []Check{check}
}
