package diagnose

import "testing"

// slow leaves a test out of go test -short.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}
