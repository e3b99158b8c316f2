package reference

import (
	"fmt"
	"io"
	"math"
	"slices"
)

const (
	splitRuns  = 4
	impossible = math.MinInt64 / 2 // stays far below any sum, whatever is added to it
)

// split finds the best sum for every suffix and number of runs, then takes each
// cut as early as those sums allow. O(N) time and memory.
func split(input io.Reader, answer io.Writer) error {
	var values []int64
	if err := readList(input, 2*splitRuns, func(value int64) { values = append(values, value) }); err != nil {
		return err
	}
	// best[r][i] is the best sum for values[i:] in r runs.
	var best [splitRuns + 1][]int64
	best[0] = append(slices.Repeat([]int64{impossible}, len(values)), 0)
	for runs := 1; runs <= splitRuns; runs++ {
		best[runs] = withRunInFront(values, best[runs-1])
	}
	var cuts []int
	for start, runs := 0, splitRuns; runs > 1; runs-- {
		start = earliestCut(values, start, best[runs][start], best[runs-1])
		cuts = append(cuts, start)
	}
	_, err := fmt.Fprintf(answer, "%d\n%d %d %d\n", best[splitRuns][0], cuts[0], cuts[1], cuts[2])
	return err
}

// withRunInFront turns the best sums for r runs into those for r+1. A run's
// cost is the most that adding one element and subtracting one can give, so a
// growing run only has to know which of those two choices it has made.
func withRunInFront(values, rest []int64) []int64 {
	const added, subtracted, both = 1, 2, 3
	best := slices.Repeat([]int64{impossible}, len(rest))
	started := [both + 1]int64{impossible, impossible, impossible, impossible}
	for i := len(values) - 1; i >= 0; i-- {
		gain := [both + 1]int64{added: values[i], subtracted: -values[i]}
		extended := started // by values[i], so these runs have two elements or more
		for choices := range extended {
			for now := range gain {
				if now&choices == now {
					extended[choices] = max(extended[choices], started[choices^now]+gain[now])
				}
			}
		}
		best[i] = extended[both]
		for choices := range started {
			started[choices] = max(extended[choices], rest[i+1]+gain[choices])
		}
	}
	return best
}

func earliestCut(values []int64, start int, target int64, rest []int64) int {
	low := values[start]
	high := values[start]
	end := start + 1
	for {
		low = min(low, values[end])
		high = max(high, values[end])
		end++
		if high-low+rest[end] == target {
			return end
		}
	}
}
