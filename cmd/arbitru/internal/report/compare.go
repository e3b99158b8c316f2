package report

import (
	"html/template"
	"strings"

	"arbitru/cmd/arbitru/internal/outputs"
	"arbitru/cmd/arbitru/internal/school"
)

// A markedOutput is one output, cut at its first difference from the other.
type markedOutput struct {
	Before, Differs, After template.HTML
	IsMarked, IsEmpty      bool
}

func markedOutputOf(text string, differs outputs.Span, isMarked bool) markedOutput {
	return markedOutput{
		Before: visible(text[:differs.Start]), Differs: visible(differs.In(text)), After: visible(text[differs.End:]),
		IsMarked: isMarked, IsEmpty: text == "",
	}
}

// The signs are drawn by the style, so that a copied output has none of them.
var spaceSigns = strings.NewReplacer(" ", `<i class="space"> </i>`, "\t", `<i class="tab">`+"\t</i>", "\n", "<i class=\"end\"></i>\n")

func visible(text string) template.HTML {
	return template.HTML(spaceSigns.Replace(template.HTMLEscapeString(text)))
}

// A comparison is the right output beside a program's.
type comparison struct {
	Expected, Got markedOutput
	OneOfSeveral  bool
}

// compare marks nothing where other outputs may be right too.
func compare(expected, output string, agreed int, oneOfSeveral bool) comparison {
	first, differs := outputs.FirstDifference(expected, output, agreed)
	// A sign at the end of only one output would look like the mistake.
	if !first.OfSpaces {
		expected, output = strings.TrimSuffix(expected, "\n"), strings.TrimSuffix(output, "\n")
	}
	isMarked := differs && !oneOfSeveral
	return comparison{
		markedOutputOf(expected, first.Expected, isMarked), markedOutputOf(output, first.Got, isMarked), oneOfSeveral,
	}
}

// Compare shows the right output beside a program's, for a page that has FindingsCSS. It marks their first
// difference, and makes spaces visible.
func Compare(language string, run school.Run) (template.HTML, error) {
	return fragment(language, "comparison", compare(run.Answer, run.Output, run.Agreed, run.OneOfSeveral))
}
