package reference

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// Within these limits, no sum in any solution overflows.
const (
	maxCount     = 50_000_000
	maxMagnitude = 10_000_000_000
)

// readList reads a count of at least fewest, then passes that many integers to
// visit, and insists that nothing follows.
func readList(input io.Reader, fewest int64, visit func(value int64)) error {
	reader := bufio.NewReaderSize(input, 64<<10)
	count, err := readInteger(reader)
	if err != nil {
		return fmt.Errorf("reading the count: %w", err)
	}
	if count < fewest || count > maxCount {
		return fmt.Errorf("the count is %d; this solution needs %d to %d values", count, fewest, maxCount)
	}
	for i := range count {
		value, err := readInteger(reader)
		if err != nil {
			return fmt.Errorf("reading value %d of %d: %w", i+1, count, err)
		}
		visit(value)
	}
	if _, err := skipSpace(reader); err == nil {
		return fmt.Errorf("the input goes on after its %d values", count)
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func skipSpace(reader *bufio.Reader) (byte, error) {
	for {
		if c, err := reader.ReadByte(); err != nil || c > ' ' {
			return c, err
		}
	}
}

func readInteger(reader *bufio.Reader) (int64, error) {
	c, err := skipSpace(reader)
	if errors.Is(err, io.EOF) {
		return 0, errors.New("the input ends too soon")
	}
	sign := int64(1)
	value := int64(0)
	digits := 0
	if c == '-' {
		sign = -1
		c, err = reader.ReadByte()
	}
	for ; err == nil && c > ' '; c, err = reader.ReadByte() {
		if c < '0' || c > '9' {
			return 0, fmt.Errorf("%q is not a digit", []byte{c})
		}
		value = value*10 + int64(c-'0')
		digits++
		if value > maxMagnitude {
			return 0, errors.New("it is beyond 10^10, the most that this solution accepts")
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	if digits == 0 {
		return 0, errors.New("a minus sign stands alone")
	}
	return sign * value, nil
}
