package web

import "fmt"

func questionsPage(r *request) error {
	messages, err := r.view.Messages(r.Context(), r.in)
	if err != nil {
		return err
	}
	return r.render("questions", messages)
}

func questionsPath(assignment int64) string { return fmt.Sprint("/questions?assignment=", assignment) }

func post(r *request) error {
	err := r.view.Post(r.Context(), r.in, r.PostForm.Get("problem"), r.PostForm.Get("text"))
	return r.conclude(err, questionsPath(r.in.ID), questionsPage)
}

func answer(r *request) (err error) {
	var assignment int64
	if r.action() == "delete" {
		assignment, err = r.view.DeleteMessage(r.Context(), r.id())
	} else {
		assignment, err = r.view.Answer(r.Context(), r.id(), r.PostForm.Get("answer"), r.action() == "public")
	}
	r.in = r.view.Roster().Assignment(assignment)
	return r.conclude(err, questionsPath(assignment), questionsPage)
}
