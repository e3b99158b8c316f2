package testgen

// keptValues is all that one step gave, in order, and the length of each row or word.
// A nil one keeps nothing.
type keptValues struct {
	values, lengths []int64
	// starts holds, by depth, how many of each there were when the current turn began.
	starts [maxNesting + 1][2]int
	turns  int
}

func (k *keptValues) add(value int64) {
	if k != nil {
		k.values = append(k.values, value)
	}
}

func (k *keptValues) endRow(length int64) {
	if k != nil {
		k.lengths = append(k.lengths, length)
	}
}

func (k *keptValues) startTurn(depth int) {
	k.starts[depth] = [2]int{len(k.values), len(k.lengths)}
	k.turns++
}

func (k *keptValues) forgetTurn(depth int) {
	k.values = k.values[:k.starts[depth][0]]
	k.lengths = k.lengths[:k.starts[depth][1]]
}

func (k *keptValues) thisTurn(depth int) keptValues {
	return keptValues{values: k.values[k.starts[depth][0]:], lengths: k.lengths[k.starts[depth][1]:]}
}

// version changes whenever the values do.
func (k *keptValues) version() [2]int { return [2]int{k.turns, len(k.values) + len(k.lengths)} }

// expose gives a condition the kept values of s by name: as a list, unless s is single.
func (s *step) expose(environment map[string]any, kept keptValues, single bool) {
	switch {
	case s.kind == repeatStep:
	case s.kind == edgeStep:
		var ends [2][]int
		for j, vertex := range kept.values {
			ends[j%2] = append(ends[j%2], int(vertex))
		}
		environment[s.name], environment[s.partner] = oneOrAll(ends[0], single), oneOrAll(ends[1], single)
	case s.kind == textStep:
		var words []string
		letters := s.letters()
		for _, word := range rowsOf(convert(kept.values, func(v int64) byte { return letters[v] }), kept.lengths) {
			words = append(words, string(word))
		}
		environment[s.name] = oneOrAll(words, single && s.rows == nil)
	case s.words != nil:
		environment[s.name] = arrange(s, kept, single, func(v int64) string { return s.words[v] })
	case s.decimals > 0:
		unit := float64(tenTo(s.decimals))
		environment[s.name] = arrange(s, kept, single, func(v int64) float64 { return float64(v) / unit })
	default:
		environment[s.name] = arrange(s, kept, single, func(v int64) int { return int(v) })
	}
}

func arrange[T any](s *step, kept keptValues, single bool, to func(int64) T) any {
	values := convert(kept.values, to)
	if s.isScalar() {
		return oneOrAll(values, single)
	}
	return oneOrAll(rowsOf(values, kept.lengths), single && s.rows == nil)
}

func convert[T any](values []int64, to func(int64) T) []T {
	converted := make([]T, len(values))
	for i, value := range values {
		converted[i] = to(value)
	}
	return converted
}

func rowsOf[T any](values []T, lengths []int64) [][]T {
	rows := make([][]T, len(lengths))
	for i, length := range lengths {
		rows[i] = values[:length:length]
		values = values[length:]
	}
	return rows
}

// oneOrAll returns the zero T for no items, which is all that compiling needs.
func oneOrAll[T any](items []T, one bool) any {
	if !one {
		return items
	}
	return append(items, *new(T))[0]
}
