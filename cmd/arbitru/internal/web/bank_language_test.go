package web

import (
	"testing"

	"arbitru/cmd/arbitru/internal/store"
)

func TestAFormsFaultsAreInRomanianAndNameItsFields(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	s.want(303, boss.post("/teacher/bank/new", twiceForm("solution", right, "description", "n: 2..9")...))
	boss.checked(bankedTwice)
	s.want(200, boss.get(bankedTwice+"?lang=ro"), "!problem.toml:", "![[solutions]]",
		"testul 2: soluția nu dă răspunsul scris în tests/2.ok", "câmpul „Un program corect”",
		"linia 1 din „Descrierea datelor de intrare”: niciun test nu atinge")
	s.want(200, boss.get(bankedTwice+"?lang=en"), "!problem.toml:", "![[solutions]]",
		"the solution does not give the answer written in tests/2.ok", "correct &#34;A right program&#34;")
}

func TestAnUploadIsInRomanianAndNamesItsFields(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	waiting := boss.uploadProblem(packProblem(append(olympiadTests, "notes.doc", "")...))
	boss.whenRead(waiting)
	s.want(200, boss.get(waiting+"?lang=ro"), `!<dd lang="en"`, `!<li lang="en"`, "!--",
		"2 teste, de la „1-sum.in” la „2-sum.in”", "în total 100: 2 teste, fiecare cu punctajul 50 (împărțite în mod egal)",
		"alte fișiere", "scrieți 1 în câmpul „Linii de eliminat”")
	boss.post(waiting, "groups", "1;7")
	s.want(400, boss.whenRead(waiting), "câmpul „Grupe de teste”: nu există testul 7", "!--groups")
	s.want(400, boss.whenRead(boss.uploadProblem([]byte("no zip"))), "nu este o arhivă zip, RAR, 7z sau tar")
}

func TestFindingsThatWereStoredInEnglishStillShow(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	const stored = `{"Done":true,"Warnings":["tests 1, 2 are duplicates"],"Checks":[
		{"Subject":"tests","Summary":"all 2 have answers"},
		{"Subject":"solutions","Summary":"each gets its stated result","Faults":["a.c gets CE:\n{}\nexpected ;"]}]}`
	boss.checked(bankedDouble)
	check(s.school.Store.Write(s.Context(), func(q *store.Queries) error { return q.SetFindings(s.Context(), stored, 1) }))
	s.want(200, boss.get(bankedDouble+"?lang=ro"), "Ceva trebuie îndreptat", "toate pot fi folosite și au răspuns",
		"lang=\"en\">a.c gets CE:\n{}\nexpected ;</dd>", `lang="en">tests 1, 2 are duplicates</li>`)
}
