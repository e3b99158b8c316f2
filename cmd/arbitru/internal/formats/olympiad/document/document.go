// Package document reads a statement as its authors saved it, in Word, OpenDocument, RTF, PDF or plain text.
// It runs other programs only in the sandbox, and knows nothing of what the words mean.
package document

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// MaxSize bounds a document, and the markup that is unpacked from one.
const MaxSize = 32 * units.MiB

// Document is what a file says.
type Document struct {
	Text string
	// Markdown is empty for a PDF, which browsers show better themselves.
	Markdown string
	// HasPictures tells of pictures and drawings, which Markdown lacks.
	HasPictures bool
	// Caveat is what else may be wrong with Markdown.
	Caveat message.Text
}

// IsDocumentName reports whether a file's extension is that of a document that Read takes.
func IsDocumentName(name string) bool {
	return slices.Contains([]string{".doc", ".docx", ".odt", ".rtf", ".pdf", ".txt", ".md"},
		strings.ToLower(path.Ext(name)))
}

// A MissingError names the Debian package that reads a document.
type MissingError struct{ Tool, Package string }

func (e *MissingError) Error() string { return i18n.English(e.Message()) }

// Message gives the error in any language.
func (e *MissingError) Message() message.Text {
	return i18n.Text("import.document.missing_tool", "tool", e.Tool, "package", e.Package)
}

type converter struct {
	judge.Converter
	debian string
	caveat message.Text
}

var (
	wv = converter{debian: "wv", Converter: judge.Converter{
		Tool: "wvWare", VersionFlag: "--version", Paths: []string{"{home}/share/wv"},
		// With --nographics it reads a document whose picture is damaged, but does not tell of pictures.
		Script: `"$0" --charset=utf-8 "$1" >made || "$0" --nographics --charset=utf-8 "$1" >made`,
	}}
	antiword = converter{debian: "antiword", Converter: judge.Converter{
		Tool: "antiword", VersionFlag: "-h", Script: `exec "$0" -m UTF-8.txt -x db "$1" >made`,
		Paths: []string{"{home}/share/antiword"},
	}, caveat: i18n.Text("import.document.antiword")}
	unrtf = converter{debian: "unrtf", Converter: judge.Converter{
		Tool: "unrtf", VersionFlag: "--version", Script: `exec "$0" --nopict --html "$1" >made`,
		Paths: []string{"{home}/share/unrtf"},
	}}
	pdftotext = converter{debian: "poppler-utils", Converter: judge.Converter{
		Tool: "pdftotext", VersionFlag: "-v", Script: `exec "$0" -layout -enc UTF-8 "$1" made`,
		Paths: []string{"{home}/share/poppler"},
	}}
)

var ligatures = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")

// plainFallback is how WordPad writes a letter such as ș, after which unrtf would drop the rest of the word.
var plainFallback = regexp.MustCompile(`(\\u-?\d+) ?\?`)

// Read finds the kind of document from its content, since a .doc is often something else. Without a judge it reads
// only the kinds that need no converter.
func Read(ctx context.Context, local *judge.Local, data []byte) (Document, error) {
	switch starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }; {
	case starts("%PDF"):
		text, _, err := convert(ctx, local, data, pdftotext)
		return Document{Text: ligatures.Replace(text)}, err
	case starts("\xd0\xcf\x11\xe0"):
		return readDoc(ctx, local, data)
	case starts("PK\x03\x04"):
		markup, err := unzipBody(data)
		return fromMarkup(markup), err
	case starts(`{\rtf`):
		markup, _, err := convert(ctx, local, plainFallback.ReplaceAll(data, []byte(`$1\'3f`)), unrtf)
		d := fromMarkup(markup)
		d.HasPictures = bytes.Contains(data, []byte(`\pict`))
		return d, err
	}
	text, err := plaintext.Decode(data)
	return Document{Text: text, Markdown: fromLines(text)}, err
}

func readDoc(ctx context.Context, local *judge.Local, data []byte) (Document, error) {
	signed := signInnerCells(data)
	if signed != nil {
		data = signed
	}
	markup, caveat, err := convert(ctx, local, data, wv, antiword)
	if signed != nil {
		markup = joinInnerCells(markup)
	}
	d := fromMarkup(markup)
	d.Caveat = caveat
	return d, err
}

// convert tries each converter in turn.
func convert(
	ctx context.Context, local *judge.Local, data []byte, converters ...converter,
) (text string, caveat message.Text, failure error) {
	if local == nil {
		return "", "", i18n.Fail("import.document.no_sandbox")
	}
	for _, c := range converters {
		files, err := local.Convert(ctx, c.Converter, data)
		if err == nil {
			return strings.ToValidUTF8(string(files["made"]), "\uFFFD"), c.caveat, nil
		} else if !errors.Is(err, judge.ErrNoConverter) {
			failure = cmp.Or(failure, err)
		}
	}
	return "", "", cmp.Or(failure, error(&MissingError{converters[0].Tool, converters[0].debian}))
}

// unzipBody returns the markup of a .docx or an .odt.
func unzipBody(data []byte) (string, error) {
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", i18n.Fail("import.document.damaged")
	}
	body, err := packed.Open("word/document.xml")
	if err != nil {
		body, err = packed.Open("content.xml")
	}
	if err != nil {
		return "", i18n.Fail("import.document.empty_zip")
	}
	defer body.Close()
	markup, err := io.ReadAll(io.LimitReader(body, int64(MaxSize)))
	if len(markup) == int(MaxSize) {
		return "", i18n.Fail("import.document.too_large", "most", MaxSize)
	}
	return string(markup), err
}
