package reference

import (
	"fmt"
	"slices"
)

// The brute forces follow the statements word for word and share no code with
// the solutions.

func bruteGondola(poles []int64) string {
	var heights []int64
	total, pedestal := int64(0), int64(1)
	for _, pole := range poles {
		heights = append(heights, pole+pedestal)
		total += pole + pedestal
		pedestal++
		if pedestal == 4 {
			pedestal = 1
		}
	}
	differences := func(list []int64) (result []int64) {
		for i := 1; i < len(list); i++ {
			result = append(result, slices.Max(list[i-1:i+1])-slices.Min(list[i-1:i+1]))
		}
		return result
	}
	return fmt.Sprintf("%d\n%d\n%d\n", total, slices.Max(differences(heights)), slices.Max(differences(differences(heights))))
}

func bruteSplit(values []int64) string {
	cost := func(run []int64) int64 { return slices.Max(run) - slices.Min(run) }
	best, cuts := int64(-1), ""
	for i := 2; i < len(values); i++ {
		for j := i + 2; j < len(values); j++ {
			for k := j + 2; k+2 <= len(values); k++ {
				if sum := cost(values[:i]) + cost(values[i:j]) + cost(values[j:k]) + cost(values[k:]); sum > best {
					best, cuts = sum, fmt.Sprint(i, j, k)
				}
			}
		}
	}
	return fmt.Sprintf("%d\n%s\n", best, cuts)
}

func bruteGladiatori(fames []int64) string { return fmt.Sprintln(bestOrderOfFights(fames)) }

func bestOrderOfFights(row []int64) (best int64) {
	for left := 0; left+1 < len(row); left++ {
		winner, loser := left, left+1
		if row[loser] < row[winner] {
			winner, loser = loser, winner
		}
		best = max(best, row[loser]-row[winner]+bestOrderOfFights(slices.Concat(row[:loser], row[loser+1:])))
	}
	return best
}
