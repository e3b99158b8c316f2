package homework

import (
	"regexp"
	"strconv"

	"arbitru/cmd/arbitru/internal/names"
)

// Some downloads hold a whole term. Microsoft Teams keeps "Submitted files/PUPIL/ASSIGNMENT/Version 2/FILE", and
// beside it the "Working files" that were never handed in. These match a name without its accents.
var (
	submittedFolder = regexp.MustCompile(`^(submitted files|student work|fisiere (trimise|remise|predate))$`)
	workingFolder   = regexp.MustCompile(`^(working files|fisiere (de|in) lucru)$`)
	versionFolder   = regexp.MustCompile(`^(?:version|versiunea?) (\d{1,4})$`)
	numberedTask    = regexp.MustCompile(`^(tema|homework|assignment|problema?|exercitiul?|exercise) ?\d{1,3}$`)
)

func plain(folder string) string { return names.Key(names.Unaccented(folder)) }

// A task is a folder that stands for one assignment, which may not be the one that is being graded.
type task struct {
	folder string
	// ofTerm is set where the platform puts every assignment into one download.
	ofTerm bool
	// shared is set for a folder that holds pupils, and is not in a pupil's own.
	shared bool
}

// readTask finds the assignment and the version on the path within a pupil's folder.
func (o *owner) readTask(parts []string, submitted bool) {
	folders := parts[:max(0, len(parts)-1)]
	for i, folder := range folders {
		version := versionFolder.FindStringSubmatch(plain(folder))
		switch {
		case version != nil:
			o.upload, _ = strconv.Atoi(version[1]) // the pattern admits only digits
			if i == 1 {
				o.task = task{folder: folders[0], ofTerm: true}
			}
		case i == 0 && submitted:
			o.task = task{folder: folder, ofTerm: true}
		case o.task.folder == "" && numberedTask.MatchString(plain(folder)):
			o.task = task{folder: folder}
		}
	}
}

// rivalTasks returns two assignments' folders that both hold a source for one problem, or nil.
// In a pupil's own arrangement, a source that names the problem is an attempt wherever it lies.
func rivalTasks(attempts []Attempt) []string {
	first := ""
	for _, attempt := range attempts {
		t := attempt.task
		pupilsOwnFolder := !t.ofTerm && !t.shared
		namesTheProblem := attempt.Evidence != onlyProblem
		switch {
		case t.folder == "", pupilsOwnFolder && namesTheProblem:
		case first == "":
			first = t.folder
		case plain(first) != plain(t.folder):
			return []string{first, t.folder}
		}
	}
	return nil
}
