package mutate

import (
	"math"
	"slices"
	"strings"
)

// Constants gives the whole numbers that the source names or works out from constants, and its short strings.
// An input that has one of them may be a special case.
func (w *Watcher) Constants() (numbers []int64, words []string) {
	const longestWord = 40
	for n := range w.root.all() {
		value, isKnown := w.valueOf(n)
		if isKnown && value == math.Trunc(value) && math.Abs(value) < math.MaxInt64 {
			numbers = append(numbers, int64(value))
		}
		isText := n.is("string_content", "character") && n.within("preproc_include") == nothing
		if isText && len(n.text) <= longestWord && !strings.Contains(n.text, "%") {
			words = append(words, strings.Fields(n.text)...)
		}
	}
	slices.Sort(numbers)
	slices.Sort(words)
	return slices.Compact(numbers), slices.Compact(words)
}
