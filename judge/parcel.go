package judge

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"testing/fstest"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/cache"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// A parcel is all that another judge needs of a problem. Its tests are ready-made and named
// by their digests, so every judge uses the same bytes and none needs the model or the seed.
type parcel struct {
	Name, Digest string
	Task         problems.Task
	IO           problems.IO
	Limits       problems.Limits
	Check        problems.Check
	BuildFlags   map[string][]string
	Groups       []problems.Group
	Solutions    []problems.Solution
	MaxScore     units.Points
	FreePoints   units.Points
	Tests        []problems.Test
	// Files holds each test's input and answer; Sources, the checker's, the interactor's, the task's and
	// those of Solutions, which tell a broken grader from a submission that does not fit it.
	Files   [][2]cache.Digest
	Sources map[string][]byte

	fetch func(ctx context.Context, digest string, to io.Writer) error
}

// Pack makes a problem's tests, gives each file to put under its SHA-256 in hexadecimal, and
// returns the rest of what Unpack needs. Only the same version of this package can read it.
func (j *Local) Pack(
	ctx context.Context, p *problems.Problem, put func(digest string, content io.Reader) error,
) ([]byte, error) {
	packed := parcel{
		Name: p.Name, Digest: p.Digest, IO: p.IO, Limits: p.Limits, Check: p.Check, Groups: p.Groups,
		MaxScore: p.MaxScore, BuildFlags: p.BuildFlags, Sources: map[string][]byte{},
	}
	packed.FreePoints = p.FreePoints
	// The signatures are worked out here, as they may come from files that no other judge gets.
	packed.Task = p.Task
	packed.Task.Offer, packed.Task.Start, packed.Task.Signatures = nil, nil, j.builder.Signatures(p)
	bench := j.Workbench(p)
	defer bench.Close()
	tests, err := bench.Tests(ctx)
	if err != nil {
		return nil, err
	}
	for _, test := range tests {
		files, err := bench.Files(ctx, test)
		if err != nil {
			return nil, testError{test.Name, err}
		}
		if err = put(string(files.input.Digest), files.Input); err == nil {
			err = put(string(files.answer.Digest), files.Answer)
		}
		files.Close()
		if err != nil {
			return nil, err
		}
		packed.Files = append(packed.Files, [2]cache.Digest{files.input.Digest, files.answer.Digest})
		packed.Tests = append(packed.Tests, problems.Test{
			Name: test.Name, Points: test.Points, Unsplit: test.Unsplit, Example: test.Example, Groups: test.Groups,
			Flags: test.Flags, Number: test.Number, Recipe: test.Recipe, Stem: test.Stem, Partners: test.Partners,
		})
	}
	names := slices.Clone(p.Task.Files)
	for _, name := range build.Proofs(p) {
		names = append(names, name)
		packed.Solutions = append(packed.Solutions, problems.Solution{File: name, Verdict: string(Accepted)})
	}
	for _, program := range []*problems.Program{p.Check.Program, p.Check.Interactor} {
		if program != nil {
			names = append(append(names, program.File), program.Headers...)
		}
	}
	for _, name := range names {
		data, err := fs.ReadFile(p.FS, name)
		if err != nil {
			return nil, problemError(message.TextOf(err))
		}
		packed.Sources[name] = data
	}
	var data bytes.Buffer
	err = gob.NewEncoder(&data).Encode(packed)
	return data.Bytes(), err
}

// Unpack returns a job on a packed problem, for the caller to add a source to. Judging it calls
// fetch for each file that the cache lacks, and uses none whose digest is wrong.
func Unpack(data []byte, fetch func(ctx context.Context, digest string, to io.Writer) error) (Job, error) {
	p := &parcel{fetch: fetch}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(p); err != nil {
		return Job{}, fmt.Errorf("unpack the problem: %w", err)
	}
	sources := fstest.MapFS{}
	for name, content := range p.Sources {
		sources[name] = &fstest.MapFile{Data: content}
	}
	return Job{parcel: p, Problem: &problems.Problem{
		Name: p.Name, Digest: p.Digest, IO: p.IO, Limits: p.Limits, Check: p.Check, Groups: p.Groups,
		MaxScore: p.MaxScore, BuildFlags: p.BuildFlags, Task: p.Task, Solutions: p.Solutions, FS: sources,
		FreePoints: p.FreePoints,
	}}, nil
}

func (job Job) tests() []problems.Test {
	if job.parcel != nil {
		return job.parcel.Tests
	}
	return job.Problem.Tests(job.Problem.Seed)
}

// pairedTests are the job's tests with their partners, which a parcel's already have.
func (s judging) pairedTests(ctx context.Context) ([]problems.Test, error) {
	if s.parcel != nil {
		return s.parcel.Tests, nil
	}
	return s.bench.Tests(ctx)
}

func (s judging) files(ctx context.Context, position int, test problems.Test) (*TestFiles, error) {
	if s.parcel == nil {
		return s.bench.Files(ctx, test)
	}
	input, err := s.fetched(ctx, s.parcel.Files[position][0])
	if err != nil {
		return nil, err
	}
	answer, err := s.fetched(ctx, s.parcel.Files[position][1])
	if err != nil {
		input.Close()
		return nil, err
	}
	return &TestFiles{Case: Case{test, input.Content(), answer.Content()}, input: input, answer: answer}, nil
}

func (s judging) fetched(ctx context.Context, digest cache.Digest) (*cache.File, error) {
	j := s.bench.judge
	unlock, err := j.making.Lock(ctx, cache.Key(digest))
	if err != nil {
		return nil, err
	}
	defer unlock()
	if file, err := j.cache.File(digest); err == nil {
		return file, nil
	}
	got, err := j.cache.Write(func(to io.Writer) error { return s.parcel.fetch(ctx, string(digest), to) })
	if err != nil {
		return nil, err
	}
	if got != digest {
		return nil, fmt.Errorf("the file %.12s arrived damaged", digest)
	}
	return j.cache.File(digest)
}
