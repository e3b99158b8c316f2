// Package homework reads a download of pupils' work: whose each file is, and for
// which problem. It drops and guesses nothing silently, and judges nothing.
package homework

import (
	"context"
	"crypto/sha256"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Download is all that a folder or zip of homework holds.
type Download struct {
	// Pupils are in alphabetical order, those without a usable source included.
	Pupils []*Pupil
	Unused []Unused
	// Digest is equal for downloads that hold the same sources and files under the same names.
	Digest string
}

// Pupil is one person's work.
type Pupil struct {
	// User is unique in the download: the name, with the id if another pupil shares it.
	User, Name string
	// ID is the platform's number for the pupil, if the download has one.
	ID string
	// Class is the folder that the pupil shares with others, if there are several such. Name ends with it, in brackets.
	Class string
	// Within is the folder that holds the whole download, if that is named like a class.
	Within string
	// Moodle is set if Moodle named the folder. Name and ID are then a participant's, or a team's.
	Moodle bool
	// Attempts holds, for each problem, the sources from the earliest to the latest.
	Attempts [][]Attempt

	refusals []Refusal
}

// Key stands for the pupil's name. With ID, it is the same in any download, whoever else is in it.
func (p *Pupil) Key() string {
	if p.ID != "" {
		return names.Key(p.OwnName())
	}
	return names.Key(p.OwnName()) + "/" + names.Key(p.Within+" "+p.Class)
}

// OwnName is Name without the class.
func (p *Pupil) OwnName() string { return strings.TrimSuffix(p.Name, " ("+p.Class+")") }

// Work is a digest of the pupil's sources, or empty if there are none.
func (p *Pupil) Work() (digests string) {
	for _, attempt := range slices.Concat(p.Attempts...) {
		digests += string(attempt.digest[:])
	}
	return digests
}

// Attempt is a source matched to a problem.
type Attempt struct {
	// Path is where it lies in the download, through any nested zips.
	Path string
	// File is its path within the pupil's work.
	File     string
	Language string
	// Evidence is what matched it to its problem.
	Evidence message.Text
	// Doubt, if set, is something about the match that the teacher should know.
	Doubt message.Text
	// Late is set if the platform says so.
	Late bool

	file archive.File
	// members are all its files, if it has several or is outputs; project names the one that lists them.
	members   []member
	project   string
	upload    int
	strangers []string
	mayBeCode bool
	task      task
	digest    [sha256.Size]byte
}

// Source reads the attempt from the download, which must still be open.
func (a Attempt) Source(ctx context.Context) (judge.Source, error) {
	if a.members != nil {
		return a.pack(ctx)
	}
	data, err := a.file.ReadAll(ctx, largestFile)
	return judge.Source{Name: path.Base(a.Path), Data: data, Language: a.Language}, err
}

// Unused is a file that was not graded.
type Unused struct {
	Path   string
	Reason message.Text
	// Routine is set for what a project folder always holds, such as compiled programs.
	Routine bool
}

// Options say what to look for.
type Options struct {
	Problems []*problems.Problem
	// Pattern, if set, replaces the known layouts.
	Pattern *Pattern
	// Identify returns a source's language, or why it is not a source.
	Identify func(judge.Source) (string, error)
}

const largestFile = judge.MaxSourceSize

// Limits are those to open a download with, so that one pupil's video does not stop the class.
func Limits() archive.Limits {
	limits := archive.DefaultLimits()
	limits.FileSize, limits.SkipOversized = largestFile, true
	return limits
}
