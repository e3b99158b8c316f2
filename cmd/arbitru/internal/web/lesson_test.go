package web

var lessonRouteCases = []routeCase{
	{"GET /teacher/assignments/{assignment}/live", "", "", itsTeacher(200)},
	{"GET /teacher/assignments/{assignment}/live", "/teacher/assignments/3/live", "", anyTeacher(200)},
	{"GET /teacher/assignments/{assignment}/live", "/teacher/assignments/3/live?class=1", "", itsTeacher(200)},
	{"POST /teacher/assignments/{assignment}/live", "", "to=1&text=look", itsTeacher(303)},
	{"POST /teacher/assignments/{assignment}/live", "/teacher/assignments/2/live", "to=1&text=look", anyTeacher(404)},
	{"GET /teacher/assignments/{assignment}/live/sources", "/teacher/assignments/1/live/sources?id=1", "", itsTeacher(200)},
	{"GET /teacher/assignments/{assignment}/live/sources", "/teacher/assignments/2/live/sources?id=1", "", anyTeacher(404)},
	{"POST /teacher/assignments/{assignment}/live/sources", "/teacher/assignments/1/live/sources?id=1",
		"submission=1&line=1&text=look", itsTeacher(303)},
	{"POST /teacher/submissions/{id}/comments", "", "line=2&text=look", itsTeacher(303)},
	{"POST /problems/{name}/help", "/problems/double/help?assignment=1", "", byRole{toSignIn, 404, 303, 303, 404, 404}},
	{"GET /told", "/told?assignment=1&problem=double", "", accounts(200)},
	{"GET /told/next", "/told/next?since=-99999999999999999", "", accounts(200)},
	{"POST /told/{id}", "", "", accounts(303)},
}
