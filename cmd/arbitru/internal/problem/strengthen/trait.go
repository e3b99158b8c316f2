package strengthen

import (
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

// A trait is something that an input or its answer has, such as a bound or a negative answer.
// A program may go wrong only there, and then it passes unless some test has the trait.
// Mutants do not find these: the right solution need not have a line that could be changed into that mistake.
type trait struct {
	fact  fact
	scale inputScale
	// part is wholeAnswer, anyValue, or the place of a value in the answer, from 1. Of a decision, it is the line.
	part int
	// word is what the part is, or is beyond. Of a decision, it is the code.
	word string
	// name is that of the bound or of the case.
	name message.Text
}

// A fact is the kind of thing that a trait says. It is an entry of the catalogue's trait table.
type fact string

// These facts are about the input, or about what a right solution does with it.
const (
	reachesBound fact = "input_has"
	isCase       fact = "input_case"
	makesTrue    fact = "makes_true"
	makesFalse   fact = "makes_false"
	isUnusual    fact = "input_unusual"
	isJoined     fact = "input_joined"
)

// These facts are about a part of the answer.
const (
	isWord     fact = "is"
	isNegative fact = "is_negative"
	isPositive fact = "is_positive"
	isAbove    fact = "is_above"
	isBelow    fact = "is_below"
	isLong     fact = "is_long"
)

// An inputScale limits a trait to small inputs or to large ones.
type inputScale int

const (
	anyScale inputScale = iota
	smallScale
	largeScale
)

const (
	wholeAnswer = 0
	anyValue    = -1
)

func (t trait) text() message.Text {
	switch t.fact {
	case reachesBound:
		return i18n.Text("trait.input_has", "bound", t.name)
	case isCase:
		return i18n.Text("trait.input_case", "name", t.name)
	case makesTrue, makesFalse:
		return i18n.Text("trait."+string(t.fact), "line", t.part, "code", t.word)
	case isUnusual, isJoined:
		return i18n.Text("trait." + string(t.fact))
	}
	ofAnswer := i18n.Text("trait."+string(t.fact), "part", partName(t.part), "word", t.word)
	switch t.scale {
	case smallScale:
		return i18n.Text("trait.input_small", "rest", ofAnswer)
	case largeScale:
		return i18n.Text("trait.input_large", "rest", ofAnswer)
	}
	return ofAnswer
}

func partName(part int) message.Text {
	switch part {
	case wholeAnswer:
		return i18n.Text("trait.answer")
	case anyValue:
		return i18n.Text("trait.answer_value")
	}
	return i18n.Text("trait.answer_part", "place", part)
}

func (t trait) isBranch() bool { return t.fact == makesTrue || t.fact == makesFalse }

// worded gives a message for each trait. Of the sizes that a value is beyond, it keeps only the last and greatest.
// Of the branches it keeps the first two, as the others mostly follow from them.
func worded(traits []trait) (text message.Text) {
	const mostBranches = 2
	branches := 0
	for i, t := range traits {
		branches += oneIf(t.isBranch())
		isOutdone := i+1 < len(traits) && traits[i+1].isFurtherThan(t)
		if !isOutdone && (!t.isBranch() || branches <= mostBranches) {
			text += t.text()
		}
	}
	return text
}

// isFurtherThan reports whether t, which comes after earlier, says the same of a greater size.
func (t trait) isFurtherThan(earlier trait) bool {
	isSize := t.fact == isAbove || t.fact == isBelow
	return isSize && t.fact == earlier.fact && t.scale == earlier.scale && t.part == earlier.part
}
