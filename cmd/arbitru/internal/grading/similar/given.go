package similar

import "strings"

// Given is what a problem puts before all its pupils, or what its setter wrote. None of it is evidence of copying.
type Given struct {
	// Sources are its starters and solutions.
	Sources []Source
	// Prose is its statements, hints and examples, with any code in them.
	Prose string
}

// given is Given as it is looked up.
type given struct {
	traits map[uint64]bool
	// statements holds the wording of each statement.
	statements map[uint64]bool
	// programs holds the wording of each whole source.
	programs map[uint64]bool
	// words are those of the prose, with a space on both sides of each.
	words string
}

// readFor reads what is given, for sources in one dialect.
func (g Given) readFor(d *dialect) *given {
	read := &given{
		traits: map[uint64]bool{}, statements: map[uint64]bool{}, programs: map[uint64]bool{},
		words: " " + strings.Join(wordsOf(g.Prose), " ") + " ",
	}
	// The prose is read as code too, so that its names and the lines that it shows are known.
	readings := []reading{d.read(g.Prose)}
	for _, source := range g.Sources {
		r := source.dialect().read(source.Text)
		readings = append(readings, r)
		read.programs[r.wording()] = true
	}
	for _, r := range readings {
		for _, t := range collect(r, &given{}).traits {
			read.traits[t.key] = true
		}
		for _, s := range r.statements {
			read.statements[s.wording] = true
		}
	}
	return read
}

func (g *given) says(words []string) bool {
	return strings.Contains(g.words, " "+strings.Join(words, " ")+" ")
}
