//go:build ignore

// One pass that keeps the last height and the last difference. It reads through
// a small buffer and allocates nothing per value, to stay within 2 MB.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func readInteger(in *bufio.Reader) (value int) {
	c, err := in.ReadByte()
	for err == nil && c < '0' {
		c, err = in.ReadByte()
	}
	for ; err == nil && c >= '0'; c, err = in.ReadByte() {
		value = value*10 + int(c-'0')
	}
	return value
}

func distance(a, b int) int { return max(a-b, b-a) }

func main() {
	file, err := os.Open("gondola.in")
	if err != nil {
		panic(err)
	}
	in := bufio.NewReaderSize(file, 16<<10)
	var total int64
	var lastHeight, lastDifference, steepest, sharpest int
	for i := range readInteger(in) {
		height := readInteger(in) + i%3 + 1
		difference := distance(height, lastHeight)
		total += int64(height)
		if i >= 1 {
			steepest = max(steepest, difference)
		}
		if i >= 2 {
			sharpest = max(sharpest, distance(difference, lastDifference))
		}
		lastHeight, lastDifference = height, difference
	}
	if err := os.WriteFile("gondola.out", fmt.Appendf(nil, "%d\n%d\n%d\n", total, steepest, sharpest), 0o644); err != nil {
		panic(err)
	}
}
