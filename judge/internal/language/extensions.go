package language

import (
	"sync"
	"unicode"
)

var builtInTables = sync.OnceValue(func() tables {
	all, err := parse("languages.toml", builtIn)
	if err != nil {
		panic(err) // the file is embedded, and tested
	}
	return all
})

// CompilerExtensions lists the extensions of a built-in language that its compiler knows too, the usual one first.
// It leaves out those that end in a version, such as .cpp17 and .py3, which only judges use.
func CompilerExtensions(id string) (known []string) {
	listed, _ := builtInTables()[id]["extensions"].([]any)
	for _, item := range listed {
		if extension := item.(string); !unicode.IsDigit(rune(extension[len(extension)-1])) {
			known = append(known, extension)
		}
	}
	return known
}
