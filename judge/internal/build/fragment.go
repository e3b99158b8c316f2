package build

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/multifile"
	"arbitru/judge/message"
)

// include leaves it to the problem's files to take the submission in.
func (f *Files) include() error {
	saved := f.Own[0]
	if f.family.NoInclude {
		return f.paste(saved)
	}
	if f.family.MainEnds && f.family.HasMain(f.Texts[saved]) {
		return &Error{Notes: message.New("task.own_main")}
	}
	named := false
	for _, text := range f.host.texts {
		named = named || slices.Contains(f.family.Includes(text), strings.ToLower(saved)) ||
			f.family.Interpreted && f.family.Mentions(text, multifile.Stem(saved))
	}
	if !named {
		return HostError{message.With("setter.host.not_included", "file", saved)}
	}
	f.units = f.unitsAmong(slices.Concat(f.Own, f.host.sources))
	return nil
}

// paste stands in for an include that the language lacks.
func (f *Files) paste(saved string) error {
	text := f.Texts[f.Main]
	span := regexp.MustCompile(`(?m)^[ \t]*(?://[ \t]*)?#include "` + regexp.QuoteMeta(saved) + `".*`).
		FindStringIndex(text)
	if span == nil {
		return HostError{message.With("setter.host.no_include_line", "main", f.Main, "file", saved)}
	}
	f.host.pastedAt = 1 + strings.Count(text[:span[0]], "\n")
	f.Texts[f.Main] = text[:span[0]] + f.Texts[saved] + text[span[1]:]
	f.units = f.unitsAmong(slices.Concat(f.Own[1:], f.host.sources))
	return nil
}
