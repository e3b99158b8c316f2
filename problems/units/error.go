package units

import "fmt"

// Slip is a kind of mistake in a quantity. Each is an entry of the units table in package message's catalogues.
type Slip string

// The slips.
const (
	NotAQuantity   Slip = "not_a_quantity"
	NoUnit         Slip = "no_unit"
	UnknownUnit    Slip = "unknown_unit"
	Ambiguous      Slip = "ambiguous"
	SizeOutOfRange Slip = "size_out_of_range"
	TimeOutOfRange Slip = "time_out_of_range"
	NotPoints      Slip = "not_points"
)

// ParseError says why a text is not a size, a time or a number of points. message.TextOf words it in any language.
type ParseError struct {
	Slip    Slip
	Written string
	// Examples are what could be written instead, as far as the slip has any.
	Examples [2]string
}

// Error has its own English, because package message imports this one. A test there holds the two equal.
func (e ParseError) Error() string {
	first, second := e.Examples[0], e.Examples[1]
	switch e.Slip {
	case NotAQuantity:
		return fmt.Sprintf("%q is not a positive number with a unit; write it like %q or %q", e.Written, first, second)
	case NoUnit:
		return fmt.Sprintf("%q has no unit; write %q", e.Written, first)
	case UnknownUnit:
		return fmt.Sprintf("%q has an unknown unit; write it like %q or %q", e.Written, first, second)
	case Ambiguous:
		return fmt.Sprintf("%q can be read in two ways; write %q, or a decimal with fewer digits", e.Written, first)
	case SizeOutOfRange:
		return fmt.Sprintf("%q is out of range; write a value between 1 B and 64 GB", e.Written)
	case TimeOutOfRange:
		return fmt.Sprintf("%q is out of range; write a value between 1 ms and 1 hour", e.Written)
	default:
		return fmt.Sprintf("%q is not a number of points; write it like 5, 2.5 or 100/11", e.Written)
	}
}
