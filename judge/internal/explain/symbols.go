package explain

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"path"
	"slices"
)

// symbols is what an executable's debugging information says of the files that were handed in.
type symbols struct {
	rows      []row
	inlined   []row // outer calls first
	variables []variable

	offsetOf func(file string) (lines int, own bool)
	// offsets remembers its answers, with -1 for any other file.
	offsets map[string]int
}

// A row gives the line of the addresses from start up to end.
type row struct {
	start, end uint64
	line       int
}

// A source can write its own debugging information, so how much is read is bounded.
const (
	largestDebugInfo = 64 << 20
	mostRows         = 30_000
	mostVariables    = 1000
)

// readSymbols gives as much as it can read, which may be nothing.
func readSymbols(image []byte, offsetOf func(file string) (lines int, own bool)) (s *symbols) {
	s = &symbols{offsetOf: offsetOf, offsets: map[string]int{}}
	// debug/elf and debug/dwarf are documented to panic on some malformed files.
	defer func() { _ = recover() }()
	executable, err := elf.NewFile(bytes.NewReader(image))
	if err != nil || slices.ContainsFunc(executable.Sections, isOversized) {
		return s
	}
	data, err := executable.DWARF()
	if err != nil {
		return s
	}
	for entries := data.Reader(); ; {
		unit, err := entries.Next()
		if unit == nil || err != nil {
			return s
		}
		if table, _ := data.LineReader(unit); table != nil && unit.Children {
			s.readLines(table)
			if slices.ContainsFunc(table.Files(), func(f *dwarf.LineFile) bool { return s.offset(f) >= 0 }) {
				s.readUnit(data, entries, table.Files())
				continue
			}
		}
		entries.SkipChildren()
	}
}

// isOversized also refuses a .zdebug section, which does not tell its size until it is unpacked.
func isOversized(section *elf.Section) bool {
	packed, _ := path.Match(".zdebug*", section.Name) // the pattern is sound
	return packed || section.Flags&elf.SHF_ALLOC == 0 && section.Size > largestDebugInfo
}

// offset counts the lines before a file, or is -1 if it was not handed in.
func (s *symbols) offset(f *dwarf.LineFile) int {
	if f == nil {
		return -1
	}
	lines, known := s.offsets[f.Name]
	if !known {
		if lines, known = s.offsetOf(f.Name); !known {
			lines = -1
		}
		s.offsets[f.Name] = lines
	}
	return lines
}

func (s *symbols) readLines(table *dwarf.LineReader) {
	var previous, entry dwarf.LineEntry
	for ; table.Next(&entry) == nil && len(s.rows) < mostRows; previous = entry {
		if offset := s.offset(previous.File); offset >= 0 && !previous.EndSequence && previous.Address < entry.Address {
			s.rows = append(s.rows, row{previous.Address, entry.Address, offset + previous.Line})
		}
	}
}

func (s *symbols) readUnit(data *dwarf.Data, entries *dwarf.Reader, files []*dwarf.LineFile) {
	offset := func(e *dwarf.Entry, attribute dwarf.Attr) int {
		if index, given := e.Val(attribute).(int64); given && 0 <= index && index < int64(len(files)) {
			return s.offset(files[index])
		}
		return -1
	}
	for depth := 1; depth > 0 && len(s.inlined) < mostRows && len(s.variables) < mostVariables; {
		e, err := entries.Next()
		if e == nil || err != nil {
			return
		}
		switch {
		case e.Tag == 0:
			depth--
		case e.Tag == dwarf.TagInlinedSubroutine && offset(e, dwarf.AttrCallFile) >= 0:
			line := offset(e, dwarf.AttrCallFile) + int(integer(e, dwarf.AttrCallLine))
			ranges, _ := data.Ranges(e) // none, if they are malformed
			for _, r := range ranges[:min(len(ranges), mostRows)] {
				s.inlined = append(s.inlined, row{r[0], r[1], line})
			}
		// Free Pascal does not say where a variable is declared.
		case e.Tag == dwarf.TagVariable && (offset(e, dwarf.AttrDeclFile) >= 0 || e.Val(dwarf.AttrDeclFile) == nil):
			if v := readVariable(data, e, depth > 1); v.name != "" {
				v.line += max(0, offset(e, dwarf.AttrDeclFile))
				s.variables = append(s.variables, v)
			}
		}
		if e.Children {
			depth++
		}
	}
}

// locate gives the lines of the source that an address belongs to, innermost first.
func (s *symbols) locate(address uint64) (lines []int) {
	for _, rows := range [][]row{s.inlined, s.rows} {
		for _, r := range rows {
			// The linker moves the rows of a function that it drops to address 0.
			if r.start <= address && address < r.end && r.start != 0 {
				lines = append(lines, r.line)
			}
		}
	}
	slices.Reverse(lines)
	return lines
}
