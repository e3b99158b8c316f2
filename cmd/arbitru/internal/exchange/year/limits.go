package year

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/exchange/draft"
	"arbitru/problems/units"
)

// A reading is a limit with the words that it was read from. Its value is 0 if none is stated.
type reading[T time.Duration | units.Bytes] struct {
	value       T
	words, file string
}

// stated are the limits that one file gives to one problem.
type stated struct {
	time                  reading[time.Duration]
	memory, stack, source reading[units.Bytes]
	// doubts say where the words can be read in several ways.
	doubts []string
}

// A round is one problem of a rounds.xml.
type round struct {
	Name   string `xml:"nume"`
	Time   string `xml:"limita_timp"`
	Memory string `xml:"limita_memorie"`
	Stack  string `xml:"limita_stiva"`
	Source string `xml:"limita_dimens_sursa"`
	paper  *paper
}

func (y *Year) readRounds(d *paper) {
	decoder := xml.NewDecoder(strings.NewReader(d.Text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for token, err := decoder.Token(); !errors.Is(err, io.EOF); token, err = decoder.Token() {
		r := round{paper: d}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "problema" {
			err = decoder.DecodeElement(&r, &start)
		}
		if d.err = cmp.Or(d.err, err); err != nil {
			return
		}
		if r.Name = fold(r.Name); r.Name != "" {
			y.rounds, y.known = append(y.rounds, r), append(y.known, r.Name)
		}
	}
}

func (r round) limits() (s stated) {
	s.time = readTag(&s, r, "limita_timp", r.Time, draft.InUnit("ms", units.ParseTime))
	s.memory = readTag(&s, r, "limita_memorie", r.Memory, draft.InUnit("MB", units.ParseBytes))
	s.stack = readTag(&s, r, "limita_stiva", r.Stack, draft.InUnit("MB", units.ParseBytes))
	s.source = readTag(&s, r, "limita_dimens_sursa", r.Source, draft.InUnit("KB", units.ParseBytes))
	return s
}

func readTag[T time.Duration | units.Bytes](
	s *stated, r round, tag, text string, parse func(string) (T, error),
) reading[T] {
	text = strings.TrimSpace(text)
	value, err := parse(text)
	if err != nil && text != "" {
		s.doubts = append(s.doubts, fmt.Sprintf("%q: %s: %v", r.paper.file.Name, tag, err))
	}
	return reading[T]{value, fmt.Sprintf("<%s>%s", tag, text), r.paper.file.Name}
}

const (
	timeWords = `timp(?:ul)?\s+maxim\s*(?:(?:de\s+)?(?:execu|rulare)|[/:]|pe\s+test)|` +
		`timp(?:ul)?\s+de\s+(?:execu\pL+|rulare)\s*(?:[/:]|pe\s+test|maxim)|` +
		`limit[aă]\s+de\s+timp\s*[:/]|time\s+limit`
	memoryWords = `memori[ea]\s+(?:total|disponibil|maxim)|total\pL*\s+(?:de\s+)?memori|limit[aeă]\s+de\s+memorie|` +
		`memorie\s*:|memory\s+limit`
	sourceWords = `(?:dimensiune|m[aă]rime|lungime)a?\s+(?:maxim[aă]\s+)?(?:a\s+)?(?:\pL+\s+)?surs`
	number      = `(\d+(?:[.,]\d+)?)\s*`
)

var (
	timeLabel   = regexp.MustCompile(`(?i)` + timeWords)
	memoryLabel = regexp.MustCompile(`(?i)` + memoryWords)
	sourceLabel = regexp.MustCompile(`(?i)` + sourceWords)
	duration    = regexp.MustCompile(`(?i)(?:` + number + `|\b(o|una|dou[aă])\s+)` +
		`(ms\b|milisec\pL*|sec\pL*|s\b)`)
	size    = regexp.MustCompile(`(?i)` + number + `([kmg])(?:i?b|o\b|ega|ilo)\pL*`)
	clauses = regexp.MustCompile(`(?i)[,.]\s|[;(]|din\s+care|\s(?:[sşș]i|iar|and)\s`)
	goesOn  = regexp.MustCompile(`(?i)stiv|stack|linux|windows|^\s*[\d.,]+\s*[kmg]b`)
	slashed = regexp.MustCompile(`(?i)[bo]\s*/\s*\d`)
	stack   = regexp.MustCompile(`(?i)stiv|stack`)
	data    = regexp.MustCompile(`(?i)(?:pentru|segment\pL*)\s+(?:de\s+)?(?:date|heap)`)
)

// passages returns what follows each label, up to the next of another limit or the last line that is about it.
func passages(text string, label, value *regexp.Regexp, others ...*regexp.Regexp) (found []string) {
	const farthest, longest = 70, 220
	end := 0
	for _, at := range label.FindAllStringIndex(text, -1) {
		passage := strings.ToValidUTF8(text[at[0]:min(len(text), at[1]+longest)], "")
		for _, other := range others {
			if next := other.FindStringIndex(passage); next != nil {
				passage = passage[:next[0]]
			}
		}
		first := value.FindStringIndex(passage)
		if at[0] < end || first == nil || first[0] > at[1]-at[0]+farthest {
			continue
		}
		lines, last := strings.SplitAfter(passage[first[1]:], "\n"), first[1]
		for i, line := range lines {
			if i > 0 && (label.MatchString(line) || !goesOn.MatchString(line)) {
				break
			}
			last += len(line)
		}
		end, found = at[0]+last, append(found, strings.Join(strings.Fields(passage[:last]), " "))
	}
	return found
}

// limitsIn reads those of the problem at a position, among the count that a statement has.
func limitsIn(text, file string, position, count int) (s stated) {
	// The same limit may be said twice, and a statement of several problems says each one's in turn.
	choose := func(found []string, value *regexp.Regexp) string {
		differs := func(passage string) bool { return value.FindString(passage) != value.FindString(found[0]) }
		switch {
		case len(found) == count:
			return found[position]
		case len(found) == 0:
			return ""
		case slices.ContainsFunc(found, differs):
			s.doubts = append(s.doubts, fmt.Sprintf("%q says %s; the last was taken", file, draft.ListNames(found)))
		case len(found) < count:
			s.doubts = append(s.doubts, fmt.Sprintf("in %q, %q may be another problem's", file, found[0]))
		}
		return found[len(found)-1]
	}
	words := choose(passages(text, timeLabel, duration, memoryLabel, sourceLabel), duration)
	s.time = reading[time.Duration]{s.timeIn(words), words, file}
	words = choose(passages(text, memoryLabel, size, timeLabel, sourceLabel), size)
	memory, stack := memoryIn(words)
	s.memory, s.stack = reading[units.Bytes]{memory, words, file}, reading[units.Bytes]{stack, words, file}
	words = choose(passages(text, sourceLabel, size, timeLabel, memoryLabel), size)
	s.source = reading[units.Bytes]{sizeIn(words), words, file}
	return s
}

// timeIn takes Linux's where each system has its own.
func (s *stated) timeIn(words string) time.Duration {
	all := duration.FindAllStringSubmatch(words, -1)
	if len(all) == 0 {
		return 0
	}
	match, lower := all[0], strings.ToLower(words)
	if len(all) > 1 {
		if windows := strings.Index(lower, "windows"); windows >= 0 && strings.Index(lower, "linux") > windows {
			match = all[1]
		}
		s.doubts = append(s.doubts, fmt.Sprintf("%q gives several times; %s was taken", words, match[0]))
	}
	amount, unit := cmp.Or(match[1], "1"), "s"
	if strings.HasPrefix(strings.ToLower(match[2]), "d") {
		amount = "2"
	}
	if written := strings.ToLower(match[3]); written == "ms" || strings.HasPrefix(written, "mili") {
		unit = "ms"
	}
	limit, _ := draft.InUnit(unit, units.ParseTime)(amount) // an absurd one is as good as none
	return limit
}

func sizeIn(words string) (limit units.Bytes) {
	if match := size.FindStringSubmatch(words); match != nil {
		limit, _ = units.ParseBytes(match[1] + match[2] + "B") // an absurd one is as good as none
	}
	return limit
}

// memoryIn reads "4 MB, din care 1 MB pentru stivă", "4 MB/1 MB" and "3 MB pentru date şi 1 MB pentru stivă".
func memoryIn(words string) (total, ofStack units.Bytes) {
	sizes := size.FindAllString(words, -1)
	if total = sizeIn(words); len(sizes) < 2 || !stack.MatchString(words) {
		return total, 0
	}
	parts := slices.DeleteFunc(clauses.Split(words, -1), func(part string) bool { return !size.MatchString(part) })
	if slashed.MatchString(words) {
		return total, sizeIn(sizes[1])
	} else if len(parts) != len(sizes) {
		return total, 0
	}
	for _, part := range parts[1:] {
		if stack.MatchString(part) {
			ofStack = sizeIn(part)
		}
	}
	switch {
	case len(parts) > 2:
	case data.MatchString(parts[0]) && !stack.MatchString(parts[0]) && !strings.Contains(words, "din care"):
		total += ofStack
	case data.MatchString(parts[1]) && stack.MatchString(parts[0]):
		total, ofStack = total+sizeIn(parts[1]), total
	}
	return total, ofStack
}
