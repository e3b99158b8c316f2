package testgen

import (
	"math"
	"math/bits"
	"strconv"

	"arbitru/judge/message"
)

type operator byte

const (
	constant operator = 'c'
	variable operator = 'v'
	least    operator = '<'
	greatest operator = '>'
	position operator = '@'
	// Comparisons give 1 or 0, so that least is their "and", and greatest their "or".
	same  operator = '='
	below operator = 'b'
)

// A formula is an integer expression over earlier values. Besides the
// operators above it has + - * / % ^, each named by its sign.
type formula struct {
	op          operator
	value       int64 // a constant, a variable's slot, or the step that a position is in
	left, right *formula
	decimals    int    // the result is 10^decimals times what was written
	text        string // as written; set on whole bounds only, and on a word in a condition
	probed      bool   // a condition that Parse tries on both sides of every change
}

var (
	errOverflow      = message.NewError("impossible.overflow")
	errDivideByZero  = message.NewError("impossible.division_by_zero")
	errNegativePower = message.NewError("impossible.negative_power")
)

func (f *formula) eval(values []int64) (int64, error) {
	switch f.op {
	case constant:
		return f.value, nil
	case variable:
		return values[f.value], nil
	case position:
		return values[positionSlots+f.value], nil
	}
	a, err := f.left.eval(values)
	if err != nil {
		return 0, err
	}
	b, err := f.right.eval(values)
	if err != nil {
		return 0, err
	}
	return apply(f.op, a, b)
}

// apply never returns the least int64, so every result can be negated.
func apply(op operator, a, b int64) (int64, error) {
	switch op {
	case least:
		return min(a, b), nil
	case greatest:
		return max(a, b), nil
	case same, below:
		if op == same && a == b || op == below && a < b {
			return 1, nil
		}
		return 0, nil
	case '+':
		if b > 0 && a > math.MaxInt64-b || b < 0 && a < -math.MaxInt64-b {
			return 0, errOverflow
		}
		return a + b, nil
	case '-':
		return apply('+', a, -b)
	case '*':
		if high, low := bits.Mul64(magnitude(a), magnitude(b)); high != 0 || low > math.MaxInt64 {
			return 0, errOverflow
		}
		return a * b, nil
	case '^':
		return power(a, b)
	}
	if b == 0 {
		return 0, errDivideByZero
	}
	quotient, remainder := a/b, a%b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		quotient, remainder = quotient-1, remainder+b
	}
	if op == '/' {
		return quotient, nil
	}
	return remainder, nil
}

func power(base, exponent int64) (result int64, err error) {
	if exponent < 0 {
		return 0, errNegativePower
	}
	// Past 64 only the parity matters: the base is -1, 0 or 1, or the result overflows.
	result = 1
	for range min(exponent, 64+exponent%2) {
		if result, err = apply('*', result, base); err != nil {
			return 0, err
		}
	}
	return result, nil
}

func magnitude(v int64) uint64 { return uint64(max(v, -v)) }

// tenTo returns 10^n for n up to 18.
func tenTo(n int) int64 {
	result := int64(1)
	for range n {
		result *= 10
	}
	return result
}

// each calls visit for every variable or every position in f, which may be nil.
func (f *formula) each(op operator, visit func(slot int)) {
	if f == nil {
		return
	}
	if f.op == op {
		visit(int(f.value))
	}
	f.left.each(op, visit)
	f.right.each(op, visit)
}

func (f *formula) eachSlot(visit func(slot int)) { f.each(variable, visit) }

func (f *formula) usesPosition() (found bool) {
	f.each(position, func(int) { found = true })
	return found
}

func fixed(value int64) *formula {
	return &formula{op: constant, value: value, text: strconv.FormatInt(value, 10)}
}

// isLinear reports whether f takes its extremes where its variables take theirs.
func (f *formula) isLinear() bool {
	switch f.op {
	case constant, variable, position:
		return true
	case '+', '-':
		return f.left.isLinear() && f.right.isLinear()
	case '*':
		return f.left.op == constant && f.right.isLinear() || f.right.op == constant && f.left.isLinear()
	default:
		return f.probed
	}
}
