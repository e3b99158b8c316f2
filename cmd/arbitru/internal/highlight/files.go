package highlight

import (
	"html"
	"html/template"
	"slices"
	"strings"

	"arbitru/judge/bundle"
	"arbitru/problems/plaintext"
)

const headingStart = `<b class="file">`

func heading(file string) template.HTML {
	return template.HTML(headingStart + template.HTMLEscapeString(file) + "</b>")
}

// Source returns the Lines of the first 256 KB of a stored source. If it has several files, each follows a line with
// its name. If it is a set of outputs, only the first lines of the first few are given.
func Source(source []byte, language, fileName string) (lines []template.HTML) {
	if bundle.IsOutputs(source) {
		return outputs(source)
	}
	left := 256 << 10
	for _, file := range bundle.Texts(fileName, source) {
		if bundle.Is(source) {
			lines = append(lines, heading(file.Name))
		}
		lines = append(lines, Lines(file.Text[:min(len(file.Text), left)], language, file.Name)...)
		left -= len(file.Text)
		if left < 0 {
			return append(lines, "…")
		}
	}
	return lines
}

// Find gives the index of a file's line among the lines that Source returned, and whether that line is shown. For a
// source of one file, file is "".
func Find(lines []template.HTML, file string, line int) (at int, shown bool) {
	start := 0
	if file != "" {
		headingAt := slices.Index(lines, heading(file))
		if headingAt < 0 {
			return 0, false
		}
		start = headingAt + 1
	}
	at = start + line - 1
	return at, line > 0 && line <= len(lines)-start && !isHeading(lines[at])
}

// Has reports whether the lines that Source returned show a line of that very file.
func Has(lines []template.HTML, file string, line int) bool {
	at, shown := Find(lines, file, line)
	return shown && !slices.ContainsFunc(lines[at+1-line:at], isHeading)
}

// Files names those that the lines of Source show. It is empty for a source of one file.
func Files(lines []template.HTML) (files []string) {
	for _, line := range lines {
		if name, found := strings.CutPrefix(string(line), headingStart); found {
			files = append(files, html.UnescapeString(strings.TrimSuffix(name, "</b>")))
		}
	}
	return files
}

func isHeading(line template.HTML) bool { return strings.HasPrefix(string(line), headingStart) }

func outputs(source []byte) (lines []template.HTML) {
	const mostFiles, mostLines, mostBytes = 50, 3, 240
	all, _ := bundle.Files(source) // it was read when it was handed in
	for _, file := range all[:min(len(all), mostFiles)] {
		text, _ := plaintext.Decode(file.Data) // what is not text is shown as empty
		first := strings.SplitAfterN(text[:min(len(text), mostBytes)], "\n", mostLines+1)
		start := strings.Join(first[:min(len(first), mostLines)], "")
		if len(start) < len(text) {
			start += "…"
		}
		lines = append(lines, heading(file.Name))
		lines = append(lines, Lines(start, "", "")...)
	}
	if len(all) > mostFiles {
		lines = append(lines, heading("…"))
	}
	return lines
}
