package importer

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

const ownManifest = `format = 1
name = "sums" # as on the board
[limits]
time = "1s"
memory = "16MB"
[[tests]]
files = "*.in"
`

func TestAnOwnManifestTakesTheUsersLimitsAndName(t *testing.T) {
	from := sums().with(manifestName, ownManifest).onDisk(t)
	read, err := OpenTemporary(t.Context(), from, t.TempDir(), Options{Time: 3 * time.Second, OverOwnLimits: true})
	must(t, err)
	defer read.Close()
	wantLimits := Fact{Subject: "limits", Text: describeLimits(problems.Limits{Time: 3 * time.Second, Memory: 16 * units.MiB})}
	if !slices.Contains(read.Report.Understood, wantLimits) || len(read.Report.Warnings) > 0 {
		t.Errorf("the report is %+v", read.Report)
	}

	renamed, err := read.Named("totals")
	must(t, err)
	limited := strings.Replace(ownManifest, `"1s"`, `'3s'`, 1)
	for folder, want := range map[*problems.Problem]string{
		read.Problem: limited,
		renamed:      strings.Replace(limited, `"sums"`, `'totals'`, 1),
	} {
		got, err := fs.ReadFile(folder.FS, manifestName)
		must(t, err)
		if string(got) != want {
			t.Errorf("%s has\n%s\nwant\n%s", folder.Name, got, want)
		}
	}
}

func TestTheUsersLimitsHideNoFaultOfAnOwnManifest(t *testing.T) {
	for _, text := range []string{
		"", "name = ?", "[limits", "limits = 5", "limits = [1]", "[[limits]]", "limits = {time = {a = 1}}",
		"limits.time.a = 1", "[limits]\n[limits]", "\x00\x01",
	} {
		from := sums().with(manifestName, text).onDisk(t)
		_, err := OpenTemporary(t.Context(), from, t.TempDir(), Options{Time: time.Second, OverOwnLimits: true})
		if err == nil || message.TextOf(err).Code() != "import.refusal.invalid" {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
