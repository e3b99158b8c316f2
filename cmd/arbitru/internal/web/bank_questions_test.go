package web

import (
	"testing"
)

func TestNoOpenQuestionIsPublished(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, colleague := s.user("boss", true), s.user("colleague", true)
	const sum = "/teacher/bank/problems/sum"
	waiting := boss.uploadProblem(packProblem("1-sum.in", "1", "1-sum.ok", "2", "<b>-verif.exe", "MZ"))
	s.want(200, boss.whenRead(waiting), "You will be asked", "Are the limits right: 1 s and 64 MB?")
	s.want(303, boss.post(waiting, "action", "add"))
	s.want(200, boss.checked(sum), "Questions for you", "&lt;b&gt;-verif.exe", "!No faults", `!value="publish"`)
	s.want(200, boss.get(sum+"?lang=ro"), "Sunt corecte limitele", "este un program compilat")
	boss.get(sum + "?lang=en")
	s.want(409, boss.act(sum, "publish", "anyway", "on"), "has open questions")

	s.want(403, colleague.post(sum, "action", "confirm", "topic", "limits", "version", "2"))
	s.want(400, boss.act(sum, "confirm"), "each question whose answer is yes")
	s.want(400, boss.act(sum, "confirm", "topic", "points"), "it has limits, checker")

	// A question is about the problem as it is now, and a copy has it too.
	s.want(303, boss.post(sum+"/edit", "version", "2", "title", "Sum", "time", "0.5s", "memory", "2MB"))
	s.want(200, boss.get(sum), "Are the limits right: 0.5 s and 2048 KB?")
	s.want(200, boss.follow(boss.act(sum, "confirm", "topic", "limits")), "!Are the limits right", "Are outputs checked")
	s.want(409, boss.act(sum, "publish", "anyway", "on"), "has open questions")
	s.want(200, colleague.follow(colleague.post(sum, "action", "copy", "name", "mine")), "Are outputs checked")

	s.want(303, boss.putFile(sum, "questions.toml", "[[question]]\ntopic = 'checker'\nconfirm = true"))
	s.want(400, boss.act(sum, "publish", "anyway", "on"), "line 3 has an unknown key")
	s.want(303, boss.putFile(sum, "questions.toml", "[[question]]\ntopic = 'checker'"))
	s.want(303, boss.act(sum, "confirm", "topic", "checker"))
	s.want(200, boss.follow(boss.act(sum, "publish")), "Published.", "No faults", "!Questions for you")
}
