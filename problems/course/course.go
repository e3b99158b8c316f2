// Package course owns the exercises that come with arbitru: their chapters, and what a teacher is told of each.
// It reads nothing until it is used, and knows no database.
package course

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An exercise's folder is CC/NN-name: its chapter, its place there, and its name.
//
//go:embed [0-9][0-9]
var folders embed.FS

// Prefix tells an exercise from any other problem, as in "course:suma-cifrelor". No problem's name has a colon.
const Prefix = "course:"

// Course is a set of exercises in chapters. Treat it as read-only.
type Course struct {
	Chapters []Chapter
	// Exercises are in the order in which they are taught.
	Exercises []*Exercise
}

// Chapter has the exercises on one topic, the easiest first.
type Chapter struct {
	// Number counts from 1.
	Number        int
	Title, Covers Words
	Exercises     []*Exercise
}

// Words are one text in both languages.
type Words struct{ Ro, En string }

// In gives the text in Romanian for "ro", and in English otherwise.
func (w Words) In(language string) string {
	if language == "ro" {
		return w.Ro
	}
	return w.En
}

var shipped = sync.OnceValue(func() *Course { return Read(folders) })

// Shipped is the course in this binary.
func Shipped() *Course { return shipped() }

// Read takes a course from folders that are laid out as this package's are.
// An exercise that cannot be read is listed all the same, and its Open says why.
func Read(root fs.FS) *Course {
	c := &Course{Chapters: slices.Clone(chapters)}
	dirs, _ := fs.Glob(root, "[0-9][0-9]/[0-9][0-9]-*") // the pattern is valid
	for i := range c.Chapters {
		chapter := &c.Chapters[i]
		chapter.Number = i + 1
		for _, dir := range dirs {
			if number, _ := strconv.Atoi(path.Dir(dir)); number != chapter.Number {
				continue
			}
			_, name, _ := strings.Cut(path.Base(dir), "-")
			files, _ := fs.Sub(root, dir) // the path is valid
			e := &Exercise{Name: name, Chapter: chapter.Number, Place: len(chapter.Exercises) + 1, Files: files}
			e.fault = e.read()
			chapter.Exercises = append(chapter.Exercises, e)
		}
		c.Exercises = append(c.Exercises, chapter.Exercises...)
	}
	return c
}

// Find returns the exercise of a name, which has no prefix, or nil.
func (c *Course) Find(name string) *Exercise {
	for _, e := range c.Exercises {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// Chapter returns the chapter of a number, or nil.
func (c *Course) Chapter(number int) *Chapter {
	if number < 1 || number > len(c.Chapters) {
		return nil
	}
	return &c.Chapters[number-1]
}
