package testgen

import (
	"bytes"
	"slices"

	"arbitru/testgen/internal/draw"
)

// Hints are what is known of the program that reads the inputs. All of them may be left out.
type Hints struct {
	// Numbers and Words are its constants.
	Numbers []int64
	Words   []string
	// Got and Wanted, if they differ, are two numbers that it compared, and that should be made equal.
	Got, Wanted int64
}

// Tweak makes a few small changes to a valid input, for a search. It gives another input that fits d, or nil if it
// finds none. As with Explore, a seed's result may change in a later release.
func (d *Description) Tweak(input []byte, seed int64, hints Hints) []byte {
	return d.changed(input, seed, hints, func(t *tweaker) {
		for more := true; more; more = t.OneIn(3) {
			t.tweak()
		}
	})
}

// A tweaker changes one input, which it holds as a tree.
type tweaker struct {
	*Description
	*draw.Source
	Hints
	root node
	// cells is by step. It must be listed again when the tree's form changes.
	cells [][]cell
}

// changed makes a change to an input again and again, until the result is valid and new.
func (d *Description) changed(input []byte, seed int64, hints Hints, change func(*tweaker)) []byte {
	const attempts = 12
	t := &tweaker{Description: d, Source: draw.NewSource(uint64(seed)), Hints: hints}
	for range attempts {
		root, err := d.readTree(input)
		if err != nil {
			return nil
		}
		t.adopt(root)
		change(t)
		if result := d.mended(&t.root); result != nil && !bytes.Equal(result, input) {
			return result
		}
	}
	return nil
}

func (t *tweaker) adopt(root node) {
	t.root = root
	t.cells = t.cellsByStep(&t.root)
}

func oneOf[T any](source *draw.Source, all []T) T { return all[source.Below(uint64(len(all)))] }

// anyStep prefers a step that has cells.
func (t *tweaker) anyStep() (i int) {
	for range 4 * len(t.steps) {
		i = int(t.Below(uint64(len(t.steps))))
		if len(t.cells[i]) > 0 {
			break
		}
	}
	return i
}

func (t *tweaker) tweak() {
	i := t.anyStep()
	s := &t.steps[i]
	cells := t.cells[i]
	switch {
	case len(cells) == 0:
	case t.Got != t.Wanted && t.OneIn(3):
		t.closeGap(cells)
	case s.sizes:
		t.resize(oneOf(t.Source, cells))
	case s.kind == textStep && t.OneIn(3):
		t.respell(i)
	case t.steps[len(t.steps)-1].loop != outermost && t.OneIn(12):
		t.moveTurn()
	case len(cells) > 1 && (s.permutation || t.OneIn(4)):
		t.rearrange(cells)
	case s.kind == numberStep && t.OneIn(8):
		t.moveTogether(cells)
	default:
		t.changeOne(s, oneOf(t.Source, cells), cells)
	}
}

// closeGap bets that one of the compared numbers is a value of the input, or moves as one does.
func (t *tweaker) closeGap(cells []cell) {
	got, wanted := t.Got, t.Wanted
	if t.OneIn(2) {
		got, wanted = wanted, got
	}
	holders := slices.DeleteFunc(slices.Concat(t.cells...), func(c cell) bool { return c.value != got })
	if len(holders) > 0 && t.OneIn(2) {
		cells = holders
	}
	c := oneOf(t.Source, cells)
	c.set(draw.Add(c.value, draw.Add(wanted, -got)))
}

func (t *tweaker) changeOne(s *step, c cell, siblings []cell) {
	if s.standsOnce(c) {
		other := oneOf(t.Source, siblings)
		c.value, other.value = other.value, c.value
		return
	}
	switch choice := t.Below(12); {
	case choice < 2 || s.kind != numberStep && choice < 9:
		c.set(t.Leaning(c.lo, c.hi, 3))
	case choice < 5:
		c.set(draw.Add(c.value, t.step(c)))
	case choice == 5:
		c.set(t.Between(-2, 3))
	case choice == 6 && len(t.Numbers) > 0:
		c.set(t.near(oneOf(t.Source, t.Numbers)))
	case choice == 7:
		c.set(t.combination())
	case choice == 8:
		c.set(t.near(t.anyValue()))
	case choice == 9:
		c.set(t.near(oneOf(t.Source, notableNumbers())))
	default:
		c.set(t.near(oneOf(t.Source, siblings).value))
	}
}

// near gives a value, or now and then one of its neighbours.
func (t *tweaker) near(value int64) int64 {
	return draw.Add(value, oneOf(t.Source, []int64{0, 0, 1, -1}))
}

// step is a distance to move a cell by, either way. Short ones are the likeliest.
func (t *tweaker) step(c cell) int64 {
	distance := int64(t.UpTo(min(max(magnitude(c.value), 4), 1<<62)))
	if t.OneIn(2) {
		return -distance
	}
	return distance
}

func (t *tweaker) anyValue() int64 {
	if cells := t.cells[t.anyStep()]; len(cells) > 0 {
		return oneOf(t.Source, cells).value
	}
	return 0
}

// combination is a number that a program may well work out from the input, and so may compare with.
func (t *tweaker) combination() int64 {
	result, err := apply(oneOf(t.Source, []operator("++--*/")), t.anyValue(), t.anyValue())
	if err == nil && !t.OneIn(4) {
		return t.near(result)
	}
	sum := int64(0)
	for _, c := range t.cells[t.anyStep()] {
		sum = draw.Add(sum, c.value)
	}
	return t.near(sum)
}

// moveTogether shifts or scales one item's values, or all the numbers that are not sizes. That keeps their order.
func (t *tweaker) moveTogether(cells []cell) {
	if t.OneIn(2) {
		cells = nil
		for i, own := range t.cells {
			if s := &t.steps[i]; s.kind == numberStep && s.isRedrawn() && s.words == nil && s.hi.op == constant {
				cells = append(cells, own...)
			}
		}
	}
	room := uint64(1 << 62)
	for _, c := range cells {
		room = min(room, magnitude(c.hi)/max(magnitude(c.value), 1))
	}
	op := oneOf(t.Source, []operator("**/+-"))
	operand := 1 + int64(t.UpTo(max(room, 2)-1))
	if op != '*' {
		operand = int64(t.UpTo(magnitude(t.anyValue())))
	}
	for _, c := range cells {
		if moved, err := apply(op, c.value, operand); err == nil {
			c.set(moved)
		}
	}
}
