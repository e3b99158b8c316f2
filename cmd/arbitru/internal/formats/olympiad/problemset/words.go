package problemset

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

const (
	timeWords = `timp(?:ul)?\s+(?:maxim|limit[aă])\s*(?:(?:de\s+)?(?:execu|rulare|lucru)|[/:(]|pe\s+test|admis)|` +
		`timp(?:ul)?\s+(?:de\s+)?(?:execu\pL+|rulare)\s*(?:[/:(]|pe\s+test|maxim)|` +
		`limit[aăe]\s+de\s+timp\s*(?:[:/(]|pe\s+test|este|\d|limit|memori)|time\s+limit`
	memoryWords = `memori[ea]\s+(?:total|disponibil|maxim)|total\pL*\s+(?:de\s+)?memori|limit[aeă]\s+de\s+memorie|` +
		`memorie\s*(?::|/\s*test)|memory\s+limit`
	sourceWords = `(?:dimensiune|m[aă]rime|lungime)a?\s+(?:maxim[aă]\s+)?(?:a\s+)?(?:\pL+\s+)?surs`
	stackWords  = `(?:memori[ea]|dimensiunea?|limit[aă])\s+(?:(?:maxim|disponibil|alocat)\pL*\s+|` +
		`pentru\s+|de\s+|a\s+)*stiv`
	number = `(\d+(?:[.,]\d+)?)\s*`
)

var (
	timeLabel   = regexp.MustCompile(`(?i)` + timeWords)
	memoryLabel = regexp.MustCompile(`(?i)` + memoryWords)
	sourceLabel = regexp.MustCompile(`(?i)` + sourceWords)
	stackLabel  = regexp.MustCompile(`(?i)` + stackWords)
	duration    = regexp.MustCompile(`(?i)(?:` + number + `(?:de\s+)?|\b(o|una|dou[aă]|trei|jum[aă]tate|zecime)\)?\s+` +
		`(?:de\s+)?)(ms\b|milisec\pL*|sec\pL*|s\b)`)
	size     = regexp.MustCompile(`(?i)` + number + `([kmg])(?:i?b|o\b|ega|ilo)\pL*`)
	goesOn   = regexp.MustCompile(`(?i)stiv|stack|linux|windows|^\s*[\d.,]+\s*[kmg]b`)
	linux    = regexp.MustCompile(`(?i)linux`)
	windows  = regexp.MustCompile(`(?i)windows`)
	stack    = regexp.MustCompile(`(?i)stiv|stack`)
	data     = regexp.MustCompile(`(?i)\bdate\b|heap`)
	includes = regexp.MustCompile(`(?i)din\s+care|inclu|of\s+which|date\s*(\+|[sşș]i)\s*stiv`)
)

var spelled = map[string]string{"o": "1", "una": "1", "doua": "2", "trei": "3", "jumatate": "0.5", "zecime": "0.1"}

var (
	brokenNumber = regexp.MustCompile(`(\d) ?([.,]) ?(\d)`)
	bareDecimals = regexp.MustCompile(`([ :])[.,](\d)`)
	half         = regexp.MustCompile(`(?i)([ :])1 ?/ ?2( ?s)`)
	sharedUnit   = regexp.MustCompile(`(\d) ?/ ?([\d.,]+ ?(\pL+))`)
)

// respelled rewrites numbers such as "0, 5", ".5", "1/2 s" and "4/1 MB" in the usual way. Otherwise only their last
// digits would be read as the limit.
func respelled(words string) string {
	words = bareDecimals.ReplaceAllString(brokenNumber.ReplaceAllString(words, "$1$2$3"), "${1}0.$2")
	if !linux.MatchString(words) {
		words = half.ReplaceAllString(words, "${1}0.5$2")
	}
	return sharedUnit.ReplaceAllString(words, "$1 $3 / $2")
}

// passages returns the words after each label of a limit. They end at the label of another limit, or with the last
// line that is about this one.
func passages(text string, label, value *regexp.Regexp, others ...*regexp.Regexp) (found []string) {
	const farthest, longest = 70, 220
	end := 0
	for _, at := range label.FindAllStringIndex(text, -1) {
		passage := strings.ToValidUTF8(text[at[0]:min(len(text), at[1]+longest)], "")
		for _, other := range others {
			if next := other.FindStringIndex(passage); next != nil {
				// In a table all the labels come before the values, so a time is known only by its unit.
				if value == duration && !duration.MatchString(passage[:next[0]]) {
					continue
				}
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
	text = strings.ReplaceAll(text, "½", "1/2")
	// The same limit may be said twice, and a statement of several problems says each one's in turn.
	choose := func(found []string, value *regexp.Regexp) string {
		if slices.ContainsFunc(found, linux.MatchString) {
			isForWindows := func(words string) bool { return windows.MatchString(words) && !linux.MatchString(words) }
			found = slices.DeleteFunc(found, isForWindows)
		}
		differs := func(passage string) bool { return value.FindString(passage) != value.FindString(found[0]) }
		switch {
		case len(found) == count:
			return found[position]
		case len(found) == 0:
			return ""
		case slices.ContainsFunc(found, differs):
			s.doubt(i18n.Text("import.last_taken",
				"file", file, "words", incoming.ListNames(found)))
		case len(found) < count:
			s.doubt(i18n.Text("import.anothers_limit",
				"file", file, "words", found[0]))
		}
		return found[len(found)-1]
	}
	words := choose(passages(text, timeLabel, duration, memoryLabel, sourceLabel, stackLabel), duration)
	s.time = reading[time.Duration]{s.timeIn(words), words, file}
	isOfStack := func(passage string) bool { at := stackLabel.FindStringIndex(passage); return at != nil && at[0] == 0 }
	words = choose(slices.DeleteFunc(passages(text, memoryLabel, size, timeLabel, sourceLabel), isOfStack), size)
	memory, stack := s.memoryIn(words)
	s.memory = (reading[units.Bytes]{memory, words, file})
	if stack == 0 {
		words = choose(passages(text, stackLabel, size, timeLabel, sourceLabel), size)
		stack = sizeIn(words)
	}
	s.stack = reading[units.Bytes]{stack, words, file}
	words = choose(passages(text, sourceLabel, size, timeLabel, memoryLabel), size)
	s.source = reading[units.Bytes]{sizeIn(words), words, file}
	return s
}

func comesBefore(words string, a, b *regexp.Regexp) bool {
	first, second := a.FindStringIndex(words), b.FindStringIndex(words)
	return first != nil && (second == nil || first[0] < second[0])
}

// forLinux picks Linux's half of the values where a statement gives limits for Windows and for Linux. If it names both
// systems, the values are in the same order. If it names one, that one's values come last.
func forLinux[T any](words string, values []T) []T {
	hasBoth := linux.MatchString(words) && windows.MatchString(words)
	middle := len(values) / 2
	switch {
	case len(values)%2 != 0 || !linux.MatchString(words) && !windows.MatchString(words):
		return values
	case hasBoth && comesBefore(words, windows, linux), !hasBoth && linux.MatchString(words):
		return values[middle:]
	default:
		return values[:middle]
	}
}

func (s *stated) doubtSeveral(words string, taken any) {
	s.doubt(i18n.Text("import.several_values",
		"words", words, "taken", taken))
}

func (s *stated) timeIn(words string) time.Duration {
	all := duration.FindAllStringSubmatch(respelled(words), -1)
	if len(all) == 0 {
		return 0
	}
	match, unit := forLinux(words, all)[0], "s"
	if written := strings.ToLower(match[3]); written == "ms" || strings.HasPrefix(written, "mili") {
		unit = "ms"
	}
	// A limit that is out of range counts as not stated.
	limit, _ := incoming.InUnit(unit, units.ParseTime)(cmp.Or(match[1], spelled[fold(match[2])]))
	if len(all) > 1 {
		s.doubtSeveral(words, limit)
	}
	return limit
}

func sizeIn(words string) (limit units.Bytes) {
	if match := size.FindStringSubmatch(respelled(words)); match != nil {
		limit, _ = units.ParseBytes(match[1] + match[2] + "B") // an absurd one is as good as none
	}
	return limit
}

// memoryIn reads "4 MB, din care 1 MB pentru stivă", "4 MB/1 MB" and "3 MB pentru date şi 1 MB pentru stivă".
func (s *stated) memoryIn(words string) (total, ofStack units.Bytes) {
	var all []units.Bytes
	for _, written := range size.FindAllString(respelled(words), -1) {
		all = append(all, sizeIn(written))
	}
	if len(all) == 0 {
		return 0, 0
	}
	sizes := all
	if !stack.MatchString(words) || linux.MatchString(words) && windows.MatchString(words) && len(all) > 2 {
		sizes = forLinux(words, all)
	}
	total, isClear := slices.Max(sizes), len(sizes) == len(all)
	parts := sizes[max(0, len(sizes)-2):]
	switch {
	case len(sizes) == 1:
	case !stack.MatchString(words) || len(sizes) > 3:
		isClear = false
	case len(sizes) == 2 && (includes.MatchString(words) || !data.MatchString(words)):
		ofStack = slices.Min(sizes)
	default:
		ofStack = parts[1]
		if comesBefore(words, stack, data) {
			ofStack = parts[0]
		}
		if len(sizes) == 2 {
			total = parts[0] + parts[1]
		}
		isClear = isClear && total == parts[0]+parts[1]
	}
	if !isClear {
		s.doubtSeveral(words, total)
	}
	return total, ofStack
}
