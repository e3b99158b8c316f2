package web

import (
	"slices"

	"arbitru/cmd/arbitru/internal/school"
)

// A role is who may use a route. The view then decides which classes' data they can reach.
type role int

const (
	// A machine is a program that needs neither a session nor the database.
	machine role = iota
	anyone
	// A founder may have the link for the first account. The handler checks that, and reads the body itself.
	founder
	signedIn
	teacher
	// An uploader is a teacher who may send a large file.
	uploader
	// A bearer has a token. The API takes no cookie, so no other site can act through it.
	bearer
)

type route struct {
	pattern string
	role    role
	handle  func(*request) error
}

func notFound(*request) error { return school.ErrNotFound }

func (s *Server) routes() []route {
	return slices.Concat(
		s.commonRoutes(), s.bankRoutes(), s.courseRoutes(), s.practiceRoutes(),
		s.draftRoutes(), s.examRoutes(), s.lessonRoutes(), s.rankingRoutes(),
	)
}

func (s *Server) commonRoutes() []route {
	return []route{
		{"/", anyone, notFound},
		{"GET /healthz", machine, health},
		{"GET /assets/{name}", machine, asset},
		{"GET /setup", anyone, s.setupPage},
		{"POST /setup", anyone, s.setUp},
		{"GET /setup/backup", anyone, s.setupPage},
		{"POST /setup/backup", founder, s.fill},
		{"GET /signin", anyone, s.signInPage},
		{"POST /signin", anyone, s.signIn},
		{"POST /signout", signedIn, s.signOut},

		{"GET /{$}", signedIn, s.homePage},
		{"GET /notice", signedIn, orCovered(noticePart)},
		{"GET /assignments/{assignment}", signedIn, in(assignmentPage)},
		{"GET /problems/{name}", signedIn, inAny(s.problemPage)},
		{"POST /problems/{name}", signedIn, inAny(s.submitOrTry)},
		{"GET /problems/{name}/files/{path...}", signedIn, inAny(statementFile)},
		{"GET /assignments/{assignment}/problems/{name}/files/{path...}", signedIn, inAny(statementFile)},
		{"GET /problems/{name}/offered/{file}", signedIn, inAny(offeredFile)},
		{"GET /problems/{name}/inputs.zip", signedIn, inAny(s.inputsFile)},
		{"GET /submissions", signedIn, s.historyPage},
		{"GET /submissions/{id}", signedIn, s.submissionPage},
		{"GET /submissions/{id}/source", signedIn, sourceFile},
		{"GET /scoreboard", signedIn, in(s.scoreboardPage)},
		{"GET /questions", signedIn, in(questionsPage)},
		{"POST /questions", signedIn, in(post)},
		{"GET /account", signedIn, accountPage},
		{"POST /account", signedIn, s.changeAccount},

		{"GET /teacher", teacher, s.serverPage},
		{"POST /teacher", teacher, s.configure},
		{"POST /teacher/backup", teacher, s.backup},
		{"GET /teacher/workers", teacher, s.workersPage},
		{"POST /teacher/workers", teacher, s.changeWorker},

		{"GET /teacher/pupils", teacher, pupilsPage},
		{"POST /teacher/pupils", teacher, s.changePupils},
		{"GET /teacher/pupils/{id}", teacher, ofPerson(s.personPage)},
		{"POST /teacher/pupils/{id}", teacher, ofPerson(s.changePerson)},
		{"GET /teacher/lists/{key}", teacher, s.listPage},
		{"POST /teacher/lists/{key}", teacher, s.loadList},
		{"GET /teacher/slips/{key}", teacher, s.slipsPage},
		{"GET /teacher/classes", teacher, classesPage},
		{"POST /teacher/classes", teacher, s.addClass},
		{"GET /teacher/classes/{id}", teacher, ofClass(s.classPage)},
		{"POST /teacher/classes/{id}", teacher, ofClass(s.changeClass)},
		{"GET /teacher/classes/{id}/{file}", teacher, ofClass(s.classMarks)},

		{"GET /teacher/assignments", teacher, assignmentsPage},
		{"GET /teacher/assignments/new", teacher, s.newAssignmentPage},
		{"POST /teacher/assignments/new", teacher, s.addAssignment},
		{"GET /teacher/assignments/{assignment}", teacher, in(s.settingsPage)},
		{"POST /teacher/assignments/{assignment}", teacher, in(s.changeAssignment)},
		{"GET /teacher/assignments/{assignment}/marks", teacher, in(s.marksPage)},
		{"GET /teacher/assignments/{assignment}/{file}", teacher, in(s.assignmentMarks)},
		{"GET /teacher/assignments/{assignment}/pupils/{id}", teacher, in(s.arrangementPage)},
		{"POST /teacher/assignments/{assignment}/pupils/{id}", teacher, in(s.arrange)},
		{"GET /teacher/assignments/{assignment}/tests/{name}", teacher, in(s.testsFile)},
		{"GET /teacher/assignments/{assignment}/review", teacher, in(s.reviewPage)},
		{"POST /teacher/assignments/{assignment}/review", teacher, in(s.acceptReview)},
		{"POST /teacher/assignments/{assignment}/homework", uploader, in(s.uploadHomework)},
		{"GET /teacher/assignments/{assignment}/homework/{key}", teacher, in(s.homeworkPage)},
		{"POST /teacher/assignments/{assignment}/homework/{key}", teacher, in(s.handIn)},
		{"POST /teacher/submissions/{id}", teacher, s.annotate},
		{"POST /teacher/questions/{id}", teacher, answer},
		{"POST /teacher/rejudge", teacher, s.rejudge},
		{"GET /teacher/similar", teacher, in(s.similarPage)},
		{"GET /teacher/gradebook/{file}", teacher, in(s.gradebook)},

		{"/api/", bearer, notFound},
		{"GET /api/v1/assignments", bearer, apiAssignments},
		{"GET /api/v1/problems/{name}", bearer, in(apiProblem)},
		{"GET /api/v1/problems/{name}/offered/{file}", bearer, in(offeredFile)},
		{"GET /api/v1/problems/{name}/inputs.zip", bearer, in(s.inputsFile)},
		{"POST /api/v1/submissions", bearer, apiSubmit},
		{"GET /api/v1/submissions/{id}", bearer, apiSubmission},
		{"GET /api/v1/scoreboard", bearer, s.apiScoreboard},
	}
}
