package language

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// A Linker is one that a toolchain may use in place of its own.
type Linker struct {
	Name string
	// Args choose it, in a compile command.
	Args []string
	// Stamp changes when it is upgraded.
	Stamp string
}

// anyLinker is the value of the linker key that stands for all of LinkersBySpeed.
const anyLinker = "fastest"

// LinkersBySpeed starts with the one that takes the least CPU time for a small static program.
var LinkersBySpeed = []string{"gold", "lld", "mold", "bfd"}

// The judge already fills the cores, and a thread for each could pass a box's limits. Left to itself, mold also
// leaves a child running when the compiler has ended. Both ignore a program's request for a stack that can hold code,
// which GNU C needs for a function inside another.
//
// gold lists every folder that it may search. The compiler names those that are needed, so gold can leave out its own.
// It would also reserve a mapped output file block by block, as the sandbox has no fallocate.
var linkerArgs = map[string][]string{
	"gold": {"-Wl,-nostdlib,--no-mmap-output-file"},
	"lld":  {"-Wl,--threads=1,-z,execstack"},
	"mold": {"-Wl,--no-threads,--no-fork,-z,execstack-if-needed"},
}

// Linkers lists those that the language allows and that are installed, fastest first. None has been tried.
func (t *Toolchain) Linkers() (installed []Linker) {
	names := []string{t.Linker}
	if t.Linker == anyLinker {
		names = LinkersBySpeed
	}
	for _, name := range names {
		for _, prefix := range []string{t.home, "/usr"} {
			if info, err := os.Stat(filepath.Join(prefix, "bin", "ld."+name)); err == nil {
				args := slices.Concat([]string{"-fuse-ld=" + name}, linkerArgs[name], t.LinkerFlags)
				installed = append(installed, Linker{name, args, fmt.Sprint(info.Size(), info.ModTime().UnixNano())})
				break
			}
		}
	}
	return installed
}

// WantsFasterThan reports whether installing another linker would speed up a toolchain that uses this one.
func (t *Toolchain) WantsFasterThan(linker string) bool {
	return t.Linker == anyLinker && (linker == "" || linker == "bfd")
}
