package similar

import (
	"slices"
	"strings"
)

// templatePhrases tell the comments that editors and online compilers put in a new file. They are in lower case.
var templatePhrases = []string{
	"to change this", "nbfs://", "application logic here", "command line arguments", "@author", // NetBeans
	"auto-generated", "your copyright notice", // Eclipse
	"console pauser",                                                           // Dev-C++
	"program execution begins", "start without debugging", "solution explorer", // Visual Studio
	"sample python script", "press shift", "press ctrl", "press the green button", "breakpoint", "jetbrains",
	"<shortcut", "<icon", "created by", // JetBrains and Xcode
	"gdb online", "online c", "online python", "online pascal", "online java", // online compilers
	"code here", "code goes here", "-*- coding", "/usr/bin/", "spyder editor", "{$",
}

// withoutTemplates drops the comments that an editor wrote, with those on the lines next to them.
func withoutTemplates(comments []token) (kept []token) {
	for len(comments) > 0 {
		end := 1
		for end < len(comments) && comments[end].line == comments[end-1].line+1 && comments[end].startsLine() {
			end++
		}
		if !slices.ContainsFunc(comments[:end], isTemplate) {
			kept = append(kept, comments[:end]...)
		}
		comments = comments[end:]
	}
	return kept
}

func isTemplate(t token) bool {
	text := strings.ToLower(t.text)
	return slices.ContainsFunc(templatePhrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
