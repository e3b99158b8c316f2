// Package printing sets a statement for printing: as a page that needs no other file, and as a PDF.
// It knows no other judge's format.
package printing

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // for the page
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"io"
	"io/fs"
	"mime"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/problem/subtasks"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

//go:embed page.html
var layout string

const (
	largestExample  = 4 * units.KiB
	largestPictures = 32 * units.MiB // all together
)

// spoken is the language of the words around a statement.
func spoken(language string) string {
	if slices.Contains(i18n.Languages, language) {
		return language
	}
	return "en"
}

// WithExamples adds to a statement the examples that it does not show itself, unless they are long.
// They go at its end, or above a last section that explains them.
func WithExamples(
	ctx context.Context, bench *judge.Workbench, p *problems.Problem, markdown, language string,
) (string, error) {
	words := i18n.In(spoken(language))
	markdown, explanation := statement.CutExplanation(markdown)
	for _, test := range p.Tests(p.Seed) {
		if !test.Example {
			continue
		}
		files, err := bench.Files(ctx, test)
		if err != nil {
			return "", fmt.Errorf("test %s: %w", test.Name, err)
		}
		isShort := units.Bytes(max(files.Input.Size(), files.Answer.Size())) <= largestExample
		input, answer := block(files.Input), block(files.Answer)
		files.Close()
		if isShort && !strings.Contains(markdown+explanation, input) {
			markdown += fmt.Sprintf("\n## %s\n\n`%s`\n\n%s\n\n`%s`\n\n%s\n", words.Say("page.problem.example"),
				cmp.Or(p.IO.Input, words.Say("page.problem.input")), input,
				cmp.Or(p.IO.Output, words.Say("page.problem.output")), answer)
		}
	}
	if explanation != "" && !strings.HasSuffix(markdown, "\n\n") {
		markdown += "\n"
	}
	return markdown + explanation, nil
}

func block(content io.Reader) string {
	data, _ := io.ReadAll(io.LimitReader(content, int64(largestExample))) // it is an open file of the cache
	fence := "```"
	for bytes.Contains(data, []byte(fence)) {
		fence += "`"
	}
	return fence + "\n" + strings.TrimRight(string(data), " \n") + "\n" + fence
}

var picture = regexp.MustCompile(`<img src="/([^"]*)"`)

// Page is a whole HTML document, with the limits, the examples and the pictures in it. It has no script.
func Page(
	ctx context.Context, bench *judge.Workbench, p *problems.Problem, markdown, language string,
) ([]byte, error) {
	markdown, err := WithExamples(ctx, bench, p, markdown, language)
	if err != nil {
		return nil, err
	}
	rendered, err := statement.Render(markdown, "/")
	if err != nil {
		return nil, err
	}
	room := int64(largestPictures)
	body := picture.ReplaceAllStringFunc(string(rendered.HTML+rendered.Explanation), func(tag string) string {
		name, _ := url.PathUnescape(html.UnescapeString(picture.FindStringSubmatch(tag)[1]))
		info, err := fs.Stat(p.FS, name)
		if err != nil || !slices.Contains(rendered.Files, name) || !info.Mode().IsRegular() || info.Size() > room {
			return tag
		}
		data, _ := fs.ReadFile(p.FS, name) // one that cannot be read shows as broken
		room -= info.Size()
		kind := mime.TypeByExtension(strings.ToLower(path.Ext(name)))
		return fmt.Sprintf(`<img src="data:%s;base64,%s"`, kind, base64.StdEncoding.EncodeToString(data))
	})
	var page bytes.Buffer
	parsed := template.Must(template.New("").Funcs(i18n.Funcs(spoken(language))).Parse(layout))
	err = parsed.Execute(&page, map[string]any{
		"Language": language, "Title": cmp.Or(rendered.Title, p.Title), "Problem": p,
		"Languages": strings.Join(bench.OnlyLanguages(), ", "), "Function": statement.FunctionOf(p, bench),
		"CSS": template.CSS(statement.CSS), "Body": template.HTML(body), "Subtasks": subtasks.OutlineOf(p),
	})
	return page.Bytes(), err
}
