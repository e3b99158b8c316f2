package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/problems"
	"arbitru/problems/course"
)

func (a *app) courseCommand() *cobra.Command {
	var json bool
	command := &cobra.Command{
		Use:   "course",
		Short: "List the course's chapters and exercises",
		Long: `Course lists the exercises that come with arbitru, each with a difficulty from 1 to 5.
Any command takes one as its PROBLEM, written course:NAME.`,
		Example: `  arbitru course
  arbitru problems course:suma-doua-numere --in ro
  arbitru assign "Tema 1" --class 9A --problem course:suma-doua-numere`,
		Args: wants,
		Run: func(*cobra.Command, []string) {
			if json {
				a.printCourseAsJSON()
			} else {
				a.printCourse()
			}
		},
	}
	jsonFlag(command, &json)
	return command
}

func (a *app) printCourse() {
	for i, chapter := range course.Shipped().Chapters {
		if i > 0 {
			a.Printf("\n")
		}
		a.Printf("%d. %s: %s\n", chapter.Number, chapter.Title.En, chapter.Covers.En)
		var rows [][]terminal.Cell
		for _, e := range chapter.Exercises {
			rows = append(rows, textRow(course.Prefix+e.Name, e.Title.En, fmt.Sprint(e.Difficulty), string(e.Type)))
		}
		a.Table([]string{"problem", "title", "difficulty", "type"}, rows)
	}
}

type exerciseJSON struct {
	Name string `json:"name"`
	// Title is the problem's own, as in "bank list" and in an assignment.
	Title        string            `json:"title"`
	EnglishTitle string            `json:"title_en"`
	Chapter      int               `json:"chapter"`
	Difficulty   int               `json:"difficulty"`
	Type         problems.TaskType `json:"type"`
}

func (a *app) printCourseAsJSON() {
	for _, e := range course.Shipped().Exercises {
		a.JSON(exerciseJSON{e.Name, e.Title.Ro, e.Title.En, e.Chapter, e.Difficulty, e.Type})
	}
}
