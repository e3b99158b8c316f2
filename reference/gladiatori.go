package reference

import (
	"fmt"
	"io"
	"math"
)

// gladiatori is sum − N·min, in O(N). Everyone but the last loses exactly once
// and then adds his fame less the winner's, so no order beats the one in which
// the least famous wins every fight.
func gladiatori(input io.Reader, answer io.Writer) error {
	var count, sum int64
	lowest := int64(math.MaxInt64)
	err := readList(input, 1, func(fame int64) {
		count++
		sum += fame
		lowest = min(lowest, fame)
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(answer, sum-count*lowest)
	return err
}
