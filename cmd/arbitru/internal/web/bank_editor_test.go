package web

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/bank"
)

const newProblem = "/teacher/bank/new"

func picture() string {
	var data bytes.Buffer
	check(png.Encode(&data, image.NewGray(image.Rect(0, 0, 90, 40))))
	return data.String()
}

// choose posts the editor's form with a file in one of its fields.
func (v *visitor) choose(field, name, content string, fields ...string) reply {
	return v.uploadIn(newProblem, field, name, []byte(content), fields...)
}

func TestAChosenFileOutlivesARefusal(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	refused := boss.choose("attachment", "Figura mea.PNG", picture(), twiceForm("time", "1")...)
	s.want(400, refused, "with its unit", "&lt;/script&gt;.\n\n![](Figura-mea.png)")
	key := refused.field("attached_key")
	kept := func(fields ...string) []string {
		return twiceForm(append(fields,
			"attached_key", key, "attached_name", "Figura-mea.png", "statement.md", "Afișați: ![](Figura-mea.png)")...)
	}
	s.want(200, boss.post(newProblem, kept("action", "preview")...), `<img src="`+attachedAddress(key))
	s.want(200, boss.get(attachedAddress(key)), "PNG")
	s.want(200, boss.post(newProblem, kept("detach", "Figura-mea.png")...), "!Figura-mea")
	s.want(200, boss.choose("attachment", "Figura-mea.png", picture(), kept("action", "attach")...),
		"(Figura-mea-2.png)")

	colleague := s.user("colleague", true)
	s.want(404, colleague.get(attachedAddress(key)))
	s.want(409, colleague.post(newProblem, kept()...), "no longer has Figura-mea.png")
	for name, want := range map[string]string{"a.exe": "cannot be put", "a.png": "damaged", "a.pdf": "damaged"} {
		s.want(400, boss.choose("attachment", name, "MZ", kept()...), want, key)
	}

	s.want(303, boss.post(newProblem, kept()...))
	s.want(200, boss.checked(bankedTwice), "No faults", "statement.ro.md", "Figura-mea.png", "!statement.md")
	s.want(303, boss.post(bankedTwice+"/edit", "version", "2", "detached", "Figura-mea.png"))
	s.want(200, boss.checked(bankedTwice), "something to mend", "names Figura-mea.png, which the problem does not have")
}

func TestAPDFIsAStatement(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	s.want(303, boss.choose("attachment", "tema 3.pdf", "%PDF-first", twiceForm("statement.md", "")...))
	s.want(200, boss.get(bankedTwice+"/preview"), `/statement.pdf">The statement, as a PDF</a>`)
	s.want(200, boss.follow(boss.get(bankedTwice+"/print")), "%PDF-first")

	s.want(303, boss.post(bankedTwice+"/edit", "version", "2", "detached", "statement.pdf", "statement.en.md", ""))
	s.want(303, boss.upload(bankedTwice+"/file", "tema 4.pdf", []byte("%PDF-second"), "version", "3"))
	s.want(200, boss.get(bankedTwice), "has no statement", "Make tema 4.pdf its statement")
	s.want(200, boss.follow(boss.act(bankedTwice, "", "statement", "tema 4.pdf")), "!has no statement", "!tema 4")
	s.want(200, boss.follow(boss.get(bankedTwice+"/print")), "%PDF-second")
}

func TestACheckerIsTakenFromAFile(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	s.want(200, boss.choose("checker_file", "verif.py", "print(1 < 2)", twiceForm("action", "attach")...),
		"print(1 &lt; 2)</textarea>", `value="checker" selected`)
	s.want(400, boss.choose("checker_file", "verif.exe", "MZ\x00", twiceForm()...), "is not a source")
	s.want(303, boss.choose("checker_file", "testlib.h", "int x;", twiceForm("checker", "int main() {}")...))
	s.want(200, boss.get(bankedTwice), "checker/testlib.h", "checker/checker.cpp")
}

func TestTheSkeletonsAreWorkingCheckers(t *testing.T) {
	slow(t)
	for _, extension := range []string{".cpp", ".py"} {
		s := newSchool(t)
		boss := s.user("boss", true)
		s.want(303, boss.post(newProblem, twiceForm("solution", right,
			"compare", "checker", "checker", bank.Skeleton(extension, "ro"), "checker_extension", extension)...))
		s.want(200, boss.checked(bankedTwice), "tests/2.ok", "Răspuns greșit", "!tests/1.ok</a></li>")
	}
}

func TestSamplesFollowTheForm(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	samples := func(fields ...string) reply {
		return boss.post(newProblem+"/samples", append(fields, "description", "n: 21", "extension", ".c")...)
	}
	s.want(200, samples(), "\n21</pre>", "Write the solution")
	s.want(200, samples("solution", right), "\n21</pre>", "\n42</pre>")
	s.want(200, samples("solution", right, "action", "inputs"), "\n21</pre>", "!42")
	s.want(200, samples("solution", right, "output", "a.out"), "a.out was not created")
	s.want(200, samples("solution", "int main( { <b>"), "\n21</pre>", "does not compile", "&lt;b&gt;")
	s.want(200, samples("solution", program("return 3;")), "\n21</pre>", `class="hints"`)
	s.want(200, samples("description", "n: 1..9\nm 3"), "Line 2 of the input")
	s.want(200, samples("description", "a[10^7]: 1..9", "solution", right), "more than 1024 KB")
	s.want(200, samples("description", "n: 1..99", "subtasks", "", "subtask_id", "a", "subtask_bounds", "n > 98"),
		"Subtask 1", "\n99</pre>")
	s.want(200, boss.post(bankedDouble+"/edit/samples", "description", "n: 4", "solution", right, "extension", ".c"),
		"\n8</pre>")

	for s.rates.samples.Allow("1") {
	}
	s.want(429, samples())
}

func TestANewerRequestForSamplesEndsTheOneBefore(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	earlier, stop := context.WithCancel(t.Context())
	turn := &samplesTurn{stop, make(chan struct{})}
	context.AfterFunc(earlier, func() { close(turn.ended) })
	s.sampling.Store(boss.id, turn)
	s.want(200, boss.post(newProblem+"/samples", "description", "n: 21"), "\n21</pre>")
	if earlier.Err() == nil {
		t.Error("the earlier request goes on")
	}
}

func TestAQuestionLeadsToItsFields(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	s.want(303, boss.post(bankedDouble+"/file", "version", "1", "name", "questions.toml",
		"text", "[[question]]\ntopic = 'partial'\n[[question]]\ntopic = 'points'"))
	s.want(200, boss.get(bankedDouble+"?lang=ro"), "edit?open=checking#checking", "edit?open=subtasks#subtasks",
		"„Toleranță, punctaj pe linii sau verificator”", "![check]", "!free_points")
	s.want(200, boss.get(bankedDouble+"/edit?open=checking"), `id="checking" open`, `!id="subtasks" open`)
}

func TestAFormHasRoomForItsTests(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	fields := twiceForm("action", "attach")
	for range 300 {
		fields = append(fields, "test_file", "", "test_input", "1", "test_answer", "2", "test_subtask", "")
	}
	s.want(200, boss.choose("attachment", "a.png", picture(), fields...), `id="test_answer-301"`)
	long := url.Values{"proof": {boss.proof}, "solution": {strings.Repeat("a", int(largestBody))}}
	s.want(413, boss.send(http.MethodPost, newProblem, long.Encode()))
}
