package homework

import (
	"fmt"
	"strings"
	"testing"
)

// Each case is a download's files for the one problem sum, and its users with their attempts.
func TestNoWrongPupilAndNoWrongFile(t *testing.T) {
	const submitted, working = "Submitted files/", "Working files/"
	for _, c := range []struct{ files, want string }{
		// One folder may wrap the class, whatever the two are called.
		{"lab/jdoe.c|lab/ksmith.c", "jdoe [jdoe.c]|ksmith [ksmith.c]"},
		{"lab/xy/sum.c|lab/zw/main.c", "xy [sum.c]|zw [main.c]"},
		{"lab/p1.c|lab/p2.c|lab/p3.c", "p1 [p1.c]|p2 [p2.c]|p3 [p3.c]"},
		{"luni/Ana/sum.c", "Ana [sum.c]"},
		{"Prof Ionescu/xy/sum.c|Prof Ionescu/zw/sum.c", "xy [sum.c]|zw [sum.c]"},

		{"team_alpha_124_4570_sum.py|team_alpha_LATE_124_4571_sum-1.py", "team_alpha [sum.py sum-1.py]"},
		{"iliedan_7_4572_sum.py|iliedan_7_4573_12_sum.py|popana_8_9_sum.py", "iliedan [sum.py 12_sum.py]|popana [sum.py]"},
		{"team_1_124_4570_sum.py|team_2_125_4571_sum.py", "team_1 [sum.py]|team_2 [sum.py]"},
		{"ana_pop_9_2026_sum.c|dan_rus_9_2026_sum.c", "ana_pop [sum.c]|dan_rus [sum.c]"},
		{"BV_5_101_sum.c|BV_5_102_sum.c", "BV_5_101 [BV_5_101_sum.c]|BV_5_102 [BV_5_102_sum.c]"},
		{"bv_5_101_sum.c|bv_5_102_sum.c", "bv []"},

		{submitted + "Ana/Tema 1/Version 10/sum.py|" + submitted + "Ana/Tema 1/Version 9/sum.py|" +
			working + "Ana/Tema 1/sum.py|" + working + "Dan/Tema 1/sum.py",
			"Ana [Tema 1/Version 9/sum.py Tema 1/Version 10/sum.py]"},
		{submitted + "Ana/Vectori/Version 1/sum.py|" + submitted + "Ana/Matrice/Version 1/sum.py", "Ana []"},
		{submitted + "Ion/Tema 1/Version 1/main.py|" + submitted + "Eva/Sum/Version 1/main.py",
			"Eva [Sum/Version 1/main.py]|Ion []"},
		{"Ion/Vectori/Version 1/main.py", "Ion []"},
		{"Ion/Tema 1/main.py|Ion/Tema 2/main.py|Eva/tema1/main.py", "Eva [tema1/main.py]|Ion []"},
		{"Tema 1/Ana Pop.py|Tema 2/Ana Pop.py", "Ana Pop []"},

		{"main - Ion Rus.py|problema suma.py|suma.py|main(1).py|Eva Toma - sum.py",
			"Eva Toma [Eva Toma - sum.py]|Ion Rus [main - Ion Rus.py]"},
		{"suma finala - Dan Ilie.py|tema1 - Dan Ilie.py|Dan Ilie final.py",
			"Dan Ilie [Dan Ilie final.py suma finala - Dan Ilie.py tema1 - Dan Ilie.py]"},
		{"calcul - Li Wei.py|Numere Prime - Li Wei.py|Ana Pop - Dan Ilie.py", "Li Wei [calcul - Li Wei.py]"},
		{"Ana Pop - 9A - sum.c|Ana Pop - 9B - sum.c", "Ana Pop - 9A [Ana Pop - 9A - sum.c]|Ana Pop - 9B [Ana Pop - 9B - sum.c]"},
	} {
		files := strings.Split(c.files, "|")
		d := readDownload(t, "sum", "", files...)
		var got []string
		accounted := len(d.Unused)
		for _, pupil := range d.Pupils {
			var own []string
			for _, attempt := range pupil.Attempts[0] {
				own = append(own, attempt.File)
			}
			got, accounted = append(got, fmt.Sprint(pupil.User, " ", own)), accounted+len(own)
		}
		if strings.Join(got, "|") != c.want || accounted != len(files) {
			t.Errorf("%s: %d files are graded or listed\n got %s\nwant %s", c.files, accounted, strings.Join(got, "|"), c.want)
		}
	}
}

func TestTeamsAreToldFromParticipants(t *testing.T) {
	for folders, want := range map[string]bool{
		"Ana Pop_1|Dan Rus_2|Li Wei_3":  false,
		"Participant_1":                 false,
		"Teilnehmer_1|Teilnehmer_2":     false,
		"Known Pupil_1":                 false,
		"Team A_1":                      true,
		"Rachetele_1|Dream Coders_2":    true,
		"Ana Pop_1|Dan și Eva_2":        true,
		"Ana Pop_1|Dan_2|Grup implicit": true,
	} {
		var files []string
		for folder := range strings.SplitSeq(folders, "|") {
			files = append(files, folder+"_assignsubmission_file/sum.c")
		}
		known := func(p *Pupil) bool { return p.Name == "Known Pupil" }
		if got := readDownload(t, "sum", "", files...).MayBeTeams(known); got != want {
			t.Errorf("%s: %v", folders, got)
		}
	}
}
