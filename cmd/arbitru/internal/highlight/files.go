package highlight

import (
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

// Source returns the Lines of a stored source, up to 256 KB. Of several files, each comes after a line with its name.
// Of outputs it gives only the start of the first few.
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

// Find gives the index, among those of Source, of a file's line. file is "" unless there are several.
func Find(lines []template.HTML, file string, line int) (at int, shown bool) {
	start := 0
	if file != "" {
		if start = slices.Index(lines, heading(file)) + 1; start == 0 {
			return 0, false
		}
	}
	at = start + line - 1
	return at, line > 0 && at < len(lines) && !strings.HasPrefix(string(lines[at]), headingStart)
}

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
		lines = append(append(lines, heading(file.Name)), Lines(start, "", "")...)
	}
	if len(all) > mostFiles {
		lines = append(lines, heading("…"))
	}
	return lines
}
