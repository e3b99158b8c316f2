package mutate

import (
	"fmt"
	"slices"
	"strings"
)

// Python compiles as it starts, so its program splices the chosen edits into the source, and switches cost no time.
const splicedProgram = `
def int16(value): return (value + 2**15) %% 2**16 - 2**15 if type(value) is int else value
def int32(value): return (value + 2**31) %% 2**32 - 2**31 if type(value) is int else value
def arbitru_mutated():
    import os, _signal
    source, chosen = bytes.fromhex("%x"), os.environ["` + settingName + `"]
    for mutant, start, end, text in [%s]:
        if chosen[mutant] == "1":
            source = source[:start] + bytes.fromhex(text) + source[end:]
    program = compile(source.decode(), "main.py", "exec")
    _signal.setitimer(_signal.ITIMER_PROF, int(os.environ.get("` + crashAfterName + `", 0)) / 1e6)
    return program
exec(arbitru_mutated())
`

func writeSpliced(s *Source) string {
	type splice struct {
		edit
		mutant int
	}
	var splices []splice
	for i, m := range s.Mutants {
		for _, e := range m.edits {
			splices = append(splices, splice{e, i})
		}
	}
	// The edits are made from the end of the source, so that none moves the place of the next.
	slices.SortFunc(splices, func(a, b splice) int { return b.at.start - a.at.start })
	var list strings.Builder
	for _, e := range splices {
		fmt.Fprintf(&list, "(%d, %d, %d, \"%x\"),", e.mutant, e.at.start, e.at.end, e.text)
	}
	return fmt.Sprintf(splicedProgram, s.root.text, list.String())
}
