package language

import (
	"runtime"
	"slices"
	"testing"
)

func TestAdjustmentsFollowTheRelease(t *testing.T) {
	set, err := load(t, "")
	if err != nil {
		t.Fatal(err)
	}
	adjusted := func(id, release string) *Toolchain {
		tools := &Toolchain{Language: set.byID[id], Release: release}
		if err := tools.adjust(); err != nil {
			t.Fatal(err)
		}
		return tools
	}
	for release, permissive := range map[string]bool{
		"gcc (Debian 12.2.0-14+deb12u1) 12.2.0":             false,
		"gcc (Ubuntu 13.3.0-6ubuntu2~24.04) 13.3.0":         false,
		"Ubuntu clang version 18.1.3 (1ubuntu1)":            false,
		"x86_64-linux-gnu-gcc-14 (Debian 14.2.0-19) 14.2.0": true,
		"gcc (GCC) 15.1.1 20250521 (Red Hat 15.1.1-2)":      true,
		"cc (SUSE Linux) 14.2.1 20250220 [revision 9f]":     true,
	} {
		// In C++ the flag would let through what GCC 12 refuses.
		if slices.Contains(adjusted("c", release).Flags, "-fpermissive") != permissive ||
			slices.Contains(adjusted("cpp20", release).Flags, "-fpermissive") {
			t.Errorf("%s: %v", release, adjusted("c", release).Flags)
		}
	}
	// Stored judgements record the flags and the command.
	for _, l := range set.All() {
		got := adjusted(l.ID, "g++ (Debian 12.2.0-14+deb12u1) 12.2.0")
		if same := slices.Equal(got.Flags, l.Flags) && slices.Equal(got.Compile, l.Compile); runtime.GOARCH == "amd64" &&
			(!same || len(got.Adjust) > 0) {
			t.Errorf("%s changes with GCC 12: %v %v", l.ID, got.Flags, got.Adjust)
		}
	}
}
