package explain

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"arbitru/judge/message"
	"arbitru/problems/units"
)

// A share is some of a program's memory, and the finding that would tell of it.
type share struct {
	size units.Bytes
	Finding
}

func kilobytes(size units.Bytes) int64 { return int64(size / units.KiB) }

// memory names what took a tenth of the limit or more, largest first.
// stackFull is set if the stack ran out with few calls on it.
func (q *inquiry) memory(variables []variable, events []event, stackFull bool) (findings []Finding) {
	limit := message.Public("limit", kilobytes(q.Limits.Memory))
	shares := q.heapShares(events, limit)
	for _, v := range variables {
		if v.size < q.Limits.Memory/10 && (!v.array || v.size > 0) {
			continue
		}
		line, name := q.declaration(v)
		used := v.size
		if !v.local {
			used = touched(v, events)
		}
		switch {
		case name == "":
		case v.array && v.size == 0 && stackFull:
			shares = append(shares, share{q.Limits.Memory / 2, about(name, Memory, line, "memory_local", limit)})
		case stackFull && !v.local:
			// The program stopped before it could use them.
		default:
			size := message.Public("kilobytes", kilobytes(v.size))
			shares = append(shares, share{used, about(name, Memory, line, "memory", size, limit)})
		}
	}
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(b.size, a.size) })
	for _, s := range shares {
		if s.size >= q.Limits.Memory/10 {
			findings = append(findings, s.Finding)
		}
	}
	return findings
}

// declaration finds a variable in the source, since Pascal's compiler keeps neither its line nor its small letters.
func (q *inquiry) declaration(v variable) (line int, name string) {
	if v.line > 0 {
		return v.line, word(v.name, "").FindString(q.source.line(v.line))
	}
	pattern := regexp.MustCompile(`(?i)(` + word(v.name, "").String() + `)\s*[,:]`)
	line = q.source.find(pattern)
	return line, group(pattern, q.source.line(line))
}

// touched gives how much of a global variable the program used, since only that is charged. With no word
// from the probe, it is all of it.
func touched(v variable, events []event) units.Bytes {
	var used float64
	told := false
	for _, e := range events {
		if start, size := e.numbers[0], e.numbers[1]; e.kind == "touched" && size > 0 {
			overlap := min(start+size, int64(v.address)+int64(v.size)) - max(start, int64(v.address))
			used, told = used+float64(max(overlap, 0))*float64(e.numbers[2])/float64(size), true
		}
	}
	if !told {
		return v.size
	}
	return min(units.Bytes(used), v.size)
}

var grown = regexp.MustCompile(`(\w+)\s*(?:\[[^;]*?\])?\s*\.\s*(?:push|emplace|insert|resize|assign|reserve|append)` +
	`|(\w+)\s*(?:\[[^;]*?\])?\s*=\s*(?:\([^()]*\)\s*)?(?:new|[mc]alloc|realloc)\b` +
	`|>\s*(\w+)\s*\(|^\s*(\w+)\s*(?:\[|\+=)`)

func (q *inquiry) heapShares(events []event, limit message.Arg) (shares []share) {
	byLine := map[int]units.Bytes{}
	for _, e := range events {
		if e.kind == "heap" && e.line() > 0 {
			byLine[e.line()] += units.Bytes(e.numbers[0])
		}
	}
	for _, line := range slices.Sorted(maps.Keys(byLine)) {
		name, size := group(grown, q.source.line(line)), message.Secret("kilobytes", kilobytes(byLine[line]))
		shares = append(shares, share{byLine[line], about(name, Memory, line, "memory_heap", size, limit)})
	}
	return shares
}

var (
	sizedArray = regexp.MustCompile(`(\w+)\s*((?:\[\s*\w+[^\]\n]{0,20}\]\s*)+)`)
	firstTerm  = regexp.MustCompile(`\[\s*(\w+)`)
	constant   = regexp.MustCompile(`(?:#\s*define\s+(\w+)\s+|(\w+)\s*=\s*)(\d[\de]*)`)
)

// hugeArray finds the largest array of a source that could not be linked, if its size is plainly the reason.
func (l listing) hugeArray() (line int, name string) {
	values := map[string]string{}
	for _, m := range slices.Backward(constant.FindAllStringSubmatch(l.code, mostLoops)) {
		values[m[1]+m[2]] = m[3]
	}
	most := 1e8
	for _, span := range sizedArray.FindAllStringSubmatchIndex(l.code, mostLoops) {
		elements := 1.0
		for _, m := range firstTerm.FindAllStringSubmatch(l.code[span[4]:span[5]], -1) {
			length, _ := strconv.ParseFloat(cmp.Or(values[m[1]], m[1]), 64) // what is not a number counts as 0
			elements *= length
		}
		if elements > most {
			most, line, name = elements, l.lineAt(span[0]), l.code[span[2]:span[3]]
		}
	}
	return line, name
}
