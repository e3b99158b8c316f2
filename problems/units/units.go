// Package units holds the quantities that statements speak of (sizes, times
// and points) and reads them as people type them. It knows nothing of problems.
package units

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Bytes is a size. KB and KiB both mean 1,024 bytes, as in problem statements.
type Bytes int64

// Multiples of a byte.
const (
	KiB Bytes = 1 << 10
	MiB Bytes = 1 << 20
	GiB Bytes = 1 << 30
)

// String gives the size without rounding, as "64 MB", "2048 KB" or "10241 B".
// Small sizes stay in KB, the unit in which tight limits are stated.
func (b Bytes) String() string {
	switch {
	case b >= 4*MiB && b%MiB == 0:
		return fmt.Sprintf("%d MB", b/MiB)
	case b%KiB == 0:
		return fmt.Sprintf("%d KB", b/KiB)
	default:
		return fmt.Sprintf("%d B", int64(b))
	}
}

// Seconds writes a time limit as statements do: "0.5 s".
func Seconds(d time.Duration) string {
	return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + " s"
}

// ParseBytes reads a size such as "2048KB", "2 mb" or "1,5 GiB", up to 64 GB.
func ParseBytes(text string) (Bytes, error) {
	n, err := sizes.parse(text)
	return Bytes(n), err
}

// ParseTime reads a time such as "0.5s", "0,5 s" or "500ms", from 1 ms to an hour.
func ParseTime(text string) (time.Duration, error) {
	n, err := times.parse(text)
	return time.Duration(n), err
}

// A scale is a family of units, with the words to explain a mistake.
type scale struct {
	units        map[string]int64
	least, most  int64
	outOfRange   Slip
	examples     [2]string
	small, large string // the units to suggest for a bare number
	largeBelow   int64
}

var sizes = scale{
	units: map[string]int64{
		"b": 1, "byte": 1, "bytes": 1, "octeti": 1,
		"k": 1 << 10, "kb": 1 << 10, "kib": 1 << 10, "ko": 1 << 10, "kbytes": 1 << 10,
		"m": 1 << 20, "mb": 1 << 20, "mib": 1 << 20, "mo": 1 << 20, "mbytes": 1 << 20,
		"g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30,
	},
	least: 1, most: 64 << 30, outOfRange: SizeOutOfRange,
	examples: [2]string{"2048KB", "64MB"}, small: "KB", large: "MB", largeBelow: 1025,
}

var times = scale{
	units: map[string]int64{
		"ms": 1e6, "msec": 1e6, "milliseconds": 1e6, "milisecunde": 1e6,
		"s": 1e9, "sec": 1e9, "second": 1e9, "seconds": 1e9, "secunda": 1e9, "secundă": 1e9, "secunde": 1e9,
		"m": 60e9, "min": 60e9, "minute": 60e9, "minutes": 60e9, "h": 3600e9,
	},
	least: 1e6, most: 3600e9, outOfRange: TimeOutOfRange,
	examples: [2]string{"0.5s", "500ms"}, small: "ms", large: "s", largeBelow: 50,
}

var (
	quantity = regexp.MustCompile(`^(\d{0,15}[.,]?\d{1,15})[\s\pZ]*(\pL*)\.?$`)
	// "2,048 KB" is two thousand to some people and two to others.
	maybeThousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
)

func (s scale) parse(text string) (int64, error) {
	match := quantity.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil {
		return 0, ParseError{NotAQuantity, text, s.examples}
	}
	digits, unit := match[1], match[2]
	decimal := strings.Replace(digits, ",", ".", 1)
	whole, fraction, _ := strings.Cut(decimal, ".")
	value, _ := new(big.Rat).SetString(whole + "." + fraction + "0") // the pattern admits only decimals
	if unit == "" {
		likely := s.small
		if value.Cmp(big.NewRat(s.largeBelow, 1)) < 0 {
			likely = s.large
		}
		return 0, ParseError{NoUnit, text, [2]string{digits + likely}}
	}
	factor, known := s.units[unit]
	if !known {
		return 0, ParseError{UnknownUnit, text, s.examples}
	}
	value.Mul(value, big.NewRat(factor, 1))
	asThousands := new(big.Rat).Mul(value, big.NewRat(1000, 1))
	if maybeThousands.MatchString(digits) && s.contains(asThousands) && factor != int64(time.Second) {
		return 0, ParseError{Ambiguous, text, [2]string{whole + fraction + unit}}
	}
	if !s.contains(value) {
		return 0, ParseError{Slip: s.outOfRange, Written: text}
	}
	return new(big.Int).Quo(value.Num(), value.Denom()).Int64(), nil
}

func (s scale) contains(value *big.Rat) bool {
	return value.Cmp(big.NewRat(s.least, 1)) >= 0 && value.Cmp(big.NewRat(s.most, 1)) <= 0
}
