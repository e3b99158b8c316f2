package homework

import (
	"fmt"
	"strings"
	"testing"
)

// Each case is a download's files, and its users with their numbers of attempts.
func TestAClassIsNeverOnePupil(t *testing.T) {
	pair := zipOf(t, "5A/Ana/sum.c", "5A/Dan/sum.c")
	for _, c := range []struct{ files, want string }{
		{"VA/Ana/sum.c|VA/Dan/sum.c|VB/Ana/sum.c", "Ana (VA) 1|Ana (VB) 1|Dan (VA) 1"},
		{"Grupa 1/xy_sum.c|Grupa 1/zw_max.c|Grupa 2/qq/sum.c", "qq (Grupa 2) 1|xy (Grupa 1) 1|zw (Grupa 1) 1"},
		{"5A.tar.gz=" + pair + "|Eva.7z=" + zipOf(t, "sum.c"), "Ana (5A) 1|Dan (5A) 1|Eva 1"},
		{"5A.zip=" + pair + "|Eva.zip=" + zipOf(t, "sum.c"), "Ana (5A) 1|Dan (5A) 1|Eva 1"},
		{"luni/ana_sum.c|luni/dan_sum.c|joi/Eva/sum.c", "ana (luni) 1|dan (luni) 1|Eva (joi) 1"},
		{"luni/xy/sum.c|luni/zw/sum.c|Eva/sum.c", "Eva 1|xy (luni) 1|zw (luni) 1"},
		{"luni/Ana/sum.c|luni/Dan/max.c|luni/sum.c|Eva/sum.c", "Ana (luni) 1|Dan (luni) 1|Eva 1"},
		{"sum/VA/Ana.c|sum/VA/Dan.c|max/VA/Ana.c", "Ana (VA) 2|Dan (VA) 1"},
		{"VA/sum/xy.c|VA/max/xy.c|VB/sum/xy.c", "xy (VA) 2|xy (VB) 1"},
		{"2025/5A/Ana/sum.c|2026/5A/Ana/sum.c", "Ana (2025 5A) 1|Ana (2026 5A) 1"},
		{"Prof Ionescu/Ana Pop/sum.c|Prof Ionescu/Dan Rus/sum.c|Eva/sum.c",
			"Ana Pop (Prof Ionescu) 1|Dan Rus (Prof Ionescu) 1|Eva 1"},
		{"luni/xy_11_900_sum.c|luni/zw_12_901_sum.c|Eva/sum.c", "Eva 1|xy (luni) 1|zw (luni) 1"},
		{"Cerc Info/Li Wei/sum.c|Real Intensiv/Li Wei/sum.c|Real Intensiv/Xy Zw/sum.c",
			"Li Wei (Cerc Info) 1|Li Wei (Real Intensiv) 1|Xy Zw (Real Intensiv) 1"},
		{"luni/xy_sum.c|luni/zw_max.c", "xy 1|zw 1"},

		// These are pupils.
		{"VA/sum.c|Grupa 1/main.c|Grupa 1/sum.c", "Grupa 1 1|VA 1"},
		{"Ana Pop/ana_sum.c|Ana Pop/Pop Ana/sum.c|Dan/abc/sum.c|Dan/xyz/sum.c", "Ana Pop 2|Dan 2"},
		{"jdoe/v1/sum.c|jdoe/varianta 2/sum.c|jdoe/sum_brut.c|kim/abc/sum.c|kim/xyz/max.c", "jdoe 3|kim 2"},
		{"Dan Pop/ana.c|Dan Pop/maria.c|Dan Pop/sum.c|Eva/sum.c", "Dan Pop 1|Eva 1"},

		// These could be either, and get no mark.
		{"luni/xy_sum.c|luni/zw_sum.c|luni/max.c|Eva/sum.c", "Eva 1|luni 0"},
		{"BV/BV_003_sum.c|BV/BV_004_sum.c|5A Popescu/xy/sum.c|5A Popescu/zw/sum.c", "5A Popescu 0|BV 0"},
		{"Ana/sum.c|Ana/Dan Rus/sum.c|Eva/sum.c", "Ana 0|Eva 1"},

		{"anon_aB3x9_501_sum.c|LATE_anon_Ab3x9_502_sum.c|anon_aB3x9_503_max.c|anon_77_text.html",
			"anon (77) 0|anon (Ab3x9) 1|anon (aB3x9) 2"},
		{"Default group_assignsubmission_file/sum.c|A_7_assignsubmission_file/sum.c|B_7_assignsubmission_file/sum.c",
			"A 1|B 1|Default group 1"},
	} {
		var got []string
		for _, pupil := range readDownload(t, "sum max", "", strings.Split(c.files, "|")...).Pupils {
			got = append(got, fmt.Sprint(pupil.User, " ", len(pupil.Attempts[0])+len(pupil.Attempts[1])))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%.80q:\n got %s\nwant %s", c.files, strings.Join(got, "|"), c.want)
		}
	}
}

func TestRefusalsGoToTheirProblem(t *testing.T) {
	c := readDownload(t, "sum max", "", "Ana/sum.docx", "Dan/sum.c", "Dan/p.cbp", "Eva/t.rar", "Ion/p.exe", "Zoe/",
		"Tudor/max.c="+strings.Repeat(" ", int(largestFile)+1), "Vlad.c=")
	want := map[string]string{
		"Ana": "not_source/", "Dan": "/", "Eva": "unreadable/unreadable", "Ion": "not_source/not_source",
		"Tudor": "/too_large", "Vlad": "empty/empty", "Zoe": "/",
	}
	if len(c.Pupils) != len(want) {
		t.Errorf("%d pupils", len(c.Pupils))
	}
	for _, pupil := range c.Pupils {
		var faults [2]string
		for problem := range faults {
			for _, refusal := range pupil.Refusals(problem) {
				faults[problem] += string(refusal.Fault)
			}
		}
		if got := strings.Join(faults[:], "/"); got != want[pupil.User] {
			t.Errorf("%s: %q, want %q", pupil.User, got, want[pupil.User])
		}
	}
}
