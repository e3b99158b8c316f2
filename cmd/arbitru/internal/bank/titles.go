package bank

import (
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/course"
)

// TitleOf gives the title of an assignment's problem. An exercise's own is in Romanian.
func TitleOf(entry store.AssignmentProblem, language string) string {
	if language == "ro" || !IsExercise(entry) {
		return entry.Title
	}
	if e := course.Shipped().Find(entry.Name); e != nil {
		return e.Title.In(language)
	}
	return entry.Title
}
