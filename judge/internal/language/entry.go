package language

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Entry picks the file of a program that is {main}, and gives its name without the extension.
// Of several that are as fit, it prefers the one named like the source.
func (l *Language) Entry(files map[string][]byte, sourceFile string) (main string, found bool) {
	best := 0
	for _, name := range slices.Sorted(maps.Keys(files)) {
		stem, rank := strings.TrimSuffix(name, filepath.Ext(name)), 2*l.fitness(files[name])
		if rank > 0 && filepath.Base(stem)+filepath.Ext(sourceFile) == sourceFile {
			rank++
		}
		if rank > best {
			main, best = stem, rank
		}
	}
	return main, best > 0
}

// How well a file can start a program.
const (
	unfit = iota
	// marked has the language's marker, as has any class that so much as calls a main.
	marked
	// looseMain is a main that only Java 25 and later start: of an instance, not public, or without arguments.
	looseMain
	classicMain
)

func (l *Language) fitness(file []byte) int {
	if !bytes.Contains(file, []byte(l.MainMarker)) {
		return unfit
	}
	if rest, isClass := bytes.CutPrefix(file, []byte("\xca\xfe\xba\xbe")); isClass && l.MainMarker != "" {
		return (&classFile{rest}).fitness()
	}
	return marked
}

// A classFile is what is left to read of one, in the format of chapter 4 of the JVM's specification.
type classFile struct{ rest []byte }

func (c *classFile) take(size int) []byte {
	size = min(size, len(c.rest))
	taken := c.rest[:size]
	c.rest = c.rest[size:]
	return taken
}

// number reads a number from the file. Past the end it gives 0.
func (c *classFile) number(size int) int {
	var padded [4]byte
	copy(padded[4-size:], c.take(size))
	return int(binary.BigEndian.Uint32(padded[:]))
}

// texts reads the pool of constants, and returns its strings by their index.
func (c *classFile) texts() map[int]string {
	const text, long, double = 1, 5, 6
	sizes := map[int]int{long: 8, double: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}
	texts := map[int]string{}
	for index, count := 1, c.number(2); index < count; index++ {
		tag := c.number(1)
		if tag == text {
			texts[index] = string(c.take(c.number(2)))
			continue
		}
		c.take(cmp.Or(sizes[tag], 4))
		if tag == long || tag == double {
			index++
		}
	}
	return texts
}

func (c *classFile) fitness() int {
	const publicStatic, takesArguments = 0x9, "([Ljava/lang/String;)V"
	c.take(4) // the version
	texts := c.texts()
	c.take(6) // the access flags, this class and its parent
	c.take(2 * c.number(2))
	best := unfit
	// Fields and then methods have the same form, and no field has a method's type.
	for range 2 {
		for range c.number(2) {
			access, name, signature := c.number(2), texts[c.number(2)], texts[c.number(2)]
			for range c.number(2) {
				c.take(2)
				c.take(c.number(4))
			}
			switch {
			case name != "main":
			case signature == takesArguments && access&publicStatic == publicStatic:
				best = classicMain
			case signature == takesArguments, signature == "()V":
				best = max(best, looseMain)
			}
		}
	}
	return best
}
