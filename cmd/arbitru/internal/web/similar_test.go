package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/store"
)

const copiedSource = `#include <stdio.h>
int main() {
    long long numarulMeu, dublat = 0; // citesc <b>nuamrul</b>
    scanf("%lld", &numarulMeu);
    for (int pas = 0; pas < 3; pas++) dublat  += numarulMeu;
    printf("%lld\n", dublat);
}
`

func TestSimilarSourcesSayWhyAndWhoSentFirst(t *testing.T) {
	s := newSchool(t)
	teacher := s.user("Profesor", true, "9A")
	ana, dan, eva := s.user("Ana Pop", false, "9A"), s.user("Dan Ionescu", false, "9A"), s.user("Eva Dinu", false, "9A")
	s.assign("Tema", "9A")
	const page = "/teacher/similar?assignment=1"
	send := func(who *visitor, source string) {
		s.ahead.Add(int64(time.Minute))
		who.submit(source)
	}
	send(eva, "int main() {}")
	send(dan, copiedSource)
	send(ana, "// tema Anei\n"+copiedSource)
	send(dan, copiedSource)
	s.want(http.StatusOK, teacher.get(page), "Dan Ionescu sent first", "the same word for word", "numarulMeu, dublat",
		"// citesc &lt;b&gt;nuamrul", "source: 6 and 5.", "The same wrong outputs on 3 tests", "!another attempt", "!Eva")

	// Eva might have written it first, and shown it to Dan.
	send(eva, strings.ReplaceAll(copiedSource, " = ", "="))
	s.want(http.StatusOK, teacher.get(page), "But Eva Dinu had sent another attempt before that")

	if !testing.Short() {
		b := s.browser()
		b.open("/signin?lang=ro")
		b.fill("#name", teacher.name, "#password", teacher.password)
		b.click("button.main")
		b.open(page)
		b.look("similar-reasons", "Mai întâi a trimis Dan Ionescu", "Aceleași comentarii")
	}

	// No one knows when Dan handed in what the teacher entered.
	entered := store.Submission{
		PersonID: dan.id, Problem: "double", BankID: s.roster().Assignment(1).Problems[0].BankID,
		FileName: "a.c", Language: "c", SubmittedAt: time.Now(),
	}
	must(s.db.Submit(t.Context(), entered, []byte(copiedSource)))
	s.want(http.StatusOK, teacher.get(page), "!Dan Ionescu sent first", "Ana Pop sent first")
}

func TestSimilarSourcesSayWhereOneWasFirstSent(t *testing.T) {
	s := newSchool(t)
	teacher := s.user("Profesor", true, "9A")
	s.user("Coleg", true, "club")
	ana, dan := s.user("Ana", false, "9A"), s.user("Dan", false, "9A", "club")
	s.assign("Tema veche", "9A")
	s.assign("Cerc", "club")
	s.assign("Tema", "9A")
	send := func(who *visitor, assignment string) {
		s.wait(time.Minute)
		s.want(http.StatusSeeOther, who.post("/problems/double?assignment="+assignment, "language", "c", "source", copiedSource))
	}
	send(ana, "1")
	send(dan, "2")
	send(dan, "3")
	send(ana, "3")
	s.settle()
	s.want(http.StatusOK, teacher.get("/teacher/similar?assignment=3"),
		"Ana sent first", "(in “Tema veche”); Dan", "(in another assignment).", "!Cerc")
}
