package units

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// Points is an exact score or share of one, so that eleven equal tests add up
// to 100. Values are immutable, and the zero value is 0.
type Points struct{ value *big.Rat }

// Ratio returns numerator/denominator points. The denominator must not be 0.
func Ratio(numerator, denominator int64) Points { return Points{big.NewRat(numerator, denominator)} }

var pointsSyntax = regexp.MustCompile(`^(\d+)(?:[.,](\d+)|/([1-9]\d*))?$`)

// ParsePoints reads "5", "2.5", "2,5" or "100/11".
func ParsePoints(text string) (Points, error) {
	const longest = 4096
	match := pointsSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil || len(text) > longest {
		return Points{}, ParseError{Slip: NotPoints, Written: fmt.Sprintf("%.40s", text)}
	}
	denominator := "1" + strings.Repeat("0", len(match[2]))
	if match[3] != "" {
		denominator = match[3]
	}
	top, _ := new(big.Int).SetString(match[1]+match[2], 10) // the pattern admits only digits
	bottom, _ := new(big.Int).SetString(denominator, 10)
	return Points{new(big.Rat).SetFrac(top, bottom)}, nil
}

func (p Points) rat() *big.Rat {
	if p.value == nil {
		return new(big.Rat)
	}
	return p.value
}

// Add returns p + q.
func (p Points) Add(q Points) Points { return Points{new(big.Rat).Add(p.rat(), q.rat())} }

// Sub returns p − q.
func (p Points) Sub(q Points) Points { return Points{new(big.Rat).Sub(p.rat(), q.rat())} }

// Mul returns p × q.
func (p Points) Mul(q Points) Points { return Points{new(big.Rat).Mul(p.rat(), q.rat())} }

// Div returns p / q, and panics if q is 0.
func (p Points) Div(q Points) Points { return Points{new(big.Rat).Quo(p.rat(), q.rat())} }

// Cmp returns -1, 0 or 1 as p is less than, equal to or greater than q.
func (p Points) Cmp(q Points) int { return p.rat().Cmp(q.rat()) }

// Equal reports whether p and q are exactly the same.
func (p Points) Equal(q Points) bool { return p.Cmp(q) == 0 }

// IsZero reports whether p is exactly 0.
func (p Points) IsZero() bool { return p.rat().Sign() == 0 }

// Whole rounds p to a whole number, halves up.
func (p Points) Whole() Points {
	raised := p.Add(Ratio(1, 2)).rat()
	return Points{new(big.Rat).SetInt(new(big.Int).Div(raised.Num(), raised.Denom()))}
}

// Exact gives p without rounding, as "40" or "100/11", for ParsePoints to read.
func (p Points) Exact() string { return p.rat().RatString() }

// String rounds p to two decimals, halves up, and drops trailing zeros.
func (p Points) String() string {
	if whole := p.rat().Num(); p.rat().IsInt() && whole.IsInt64() {
		return strconv.FormatInt(whole.Int64(), 10)
	}
	return strings.TrimSuffix(strings.TrimRight(p.rat().FloatString(2), "0"), ".")
}

// MarshalJSON writes p as a number, rounded as String rounds it.
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// MarshalBinary writes p exactly, for encoding/gob.
func (p Points) MarshalBinary() ([]byte, error) { return []byte(p.Exact()), nil }

// UnmarshalBinary reads what MarshalBinary wrote.
func (p *Points) UnmarshalBinary(data []byte) (err error) {
	*p, err = ParsePoints(string(data))
	return err
}
