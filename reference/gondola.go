package reference

import (
	"fmt"
	"io"
)

// gondola needs only the last height and the last difference: O(n) time, O(1) memory.
func gondola(input io.Reader, answer io.Writer) error {
	var seen, total, lastHeight, lastDifference, steepest, sharpest int64
	err := readList(input, 3, func(pole int64) {
		height := pole + seen%3 + 1
		difference := distance(height, lastHeight)
		if seen >= 1 {
			steepest = max(steepest, difference)
		}
		if seen >= 2 {
			sharpest = max(sharpest, distance(difference, lastDifference))
		}
		seen++
		total += height
		lastHeight = height
		lastDifference = difference
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(answer, "%d\n%d\n%d\n", total, steepest, sharpest)
	return err
}

func distance(a, b int64) int64 { return max(a-b, b-a) }
