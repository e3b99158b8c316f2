package testgen

import (
	"errors"
	"math"
	"math/bits"
)

type operator byte

const (
	constant operator = 'c'
	variable operator = 'v'
	least    operator = '<'
	greatest operator = '>'
)

// A formula is an integer expression over earlier values. Besides the
// operators above it has + - * / % ^, each named by its sign.
type formula struct {
	op          operator
	value       int64 // a constant, or a variable's slot
	left, right *formula
	decimals    int    // the result is 10^decimals times what was written
	text        string // as written; set on whole bounds only
}

var (
	errOverflow      = errors.New("does not fit in 64 bits")
	errDivideByZero  = errors.New("divides by zero")
	errNegativePower = errors.New("has a negative power")
)

func (f *formula) eval(values []int64) (int64, error) {
	switch f.op {
	case constant:
		return f.value, nil
	case variable:
		return values[f.value], nil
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

// eachSlot calls visit for every variable in f, which may be nil.
func (f *formula) eachSlot(visit func(slot int)) {
	if f == nil {
		return
	}
	if f.op == variable {
		visit(int(f.value))
	}
	f.left.eachSlot(visit)
	f.right.eachSlot(visit)
}

// isLinear reports whether f takes its extremes where its variables take theirs.
func (f *formula) isLinear() bool {
	switch f.op {
	case constant, variable:
		return true
	case '+', '-':
		return f.left.isLinear() && f.right.isLinear()
	case '*':
		return f.left.op == constant && f.right.isLinear() || f.right.op == constant && f.left.isLinear()
	default:
		return false
	}
}
