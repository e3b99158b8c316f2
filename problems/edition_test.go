package problems

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestASecretSeedChangesAllButTheEdgeCases(t *testing.T) {
	unchanged := map[string][]string{
		"gladiatori": {"n: 1000, fame: max", "builtin:cycle 2 999999999 0", "99999:10^9-1 1:0"},
		"gondola":    {"cycle 3 1", "cycle 10 ", "cycle 11 ", "cycle 4 ", "n: 10^6, pole: max"},
		"split":      {"cycle 8 0", "cycle 8 10^8 0", "cycle 13 ", "n: 5000, a: max"},
	}
	for _, name := range Builtins() {
		public := mustOpen(t, name)
		secret := mustOpenBuiltin(t, name, Edition(name), math.MaxInt64)
		if secret.Seed != math.MaxInt64 || secret.Digest == public.Digest {
			t.Errorf("%s has the seed %d and the digest %s", name, secret.Seed, secret.Digest)
		}
		publicTests := public.Tests(public.Seed)
		for i, test := range secret.Tests(secret.Seed) {
			same := bytes.Equal(inputOf(t, secret, test), inputOf(t, public, publicTests[i]))
			isEdge := slices.ContainsFunc(unchanged[name], func(origin string) bool { return strings.Contains(test.Origin.String(), origin) })
			if same != (isEdge || test.Example) {
				t.Errorf("%s, test %s (%s): same under both seeds is %t", name, test.Name, test.Origin, same)
			}
		}
	}
}

func TestTheFolderOfAnEditionHoldsItsSeed(t *testing.T) {
	for _, name := range Builtins() {
		for edition := range Edition(name) + 1 {
			secret, dir := mustOpenBuiltin(t, name, edition, 1<<62), t.TempDir()
			if err := os.CopyFS(dir, secret.FS); err != nil {
				t.Fatal(err)
			}
			if copied := mustOpen(t, dir); copied.Digest != secret.Digest {
				t.Errorf("a copy of edition %d of %s has other tests", edition, name)
			}
		}
	}
}

func TestWhatIsNoEditionIsRefused(t *testing.T) {
	for _, c := range []struct {
		name          string
		edition, seed int64
		want          string
	}{
		{"editions", 0, 0, "no built-in problem"},
		{"split", Edition("split") + 1, 0, "upgrade arbitru"},
		{"split", -1, 0, "not edition -1"},
		{"split", 0, -1, "negative"},
	} {
		if _, err := OpenBuiltin(c.name, c.edition, c.seed); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
