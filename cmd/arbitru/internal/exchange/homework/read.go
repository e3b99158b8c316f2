package homework

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/cmd/arbitru/internal/school/names"
	"arbitru/judge"
	"arbitru/problems/plaintext"
)

// An entry is a file, or a folder, with the nested archives on its path read as folders.
type entry struct {
	path   string
	file   archive.File
	folder bool
	// fault is why the file cannot be used, if that is already known.
	fault string
}

// Read fails only if ctx ends.
func Read(ctx context.Context, download *archive.Archive, o Options) (Download, error) {
	r := reader{Options: o, matcher: newMatcher(o.Problems)}
	r.pupils, r.refusals = map[string]*Pupil{}, map[string][]Refusal{}
	entries := flatten(ctx, download, "")
	layout := newLayout(entries, r.matcher, o.Pattern, r.isSource)
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return Download{}, err
		}
		r.take(ctx, e, layout.owner(e))
	}
	return r.finish(), nil
}

func flatten(ctx context.Context, a *archive.Archive, prefix string) (entries []entry) {
	for _, skipped := range a.Skipped {
		entries = append(entries, entry{path: prefix + skipped.Name, fault: skipped.Reason})
	}
	for _, folder := range a.Empty {
		entries = append(entries, entry{path: prefix + folder, folder: true})
	}
	for _, file := range a.Files {
		e := entry{path: prefix + file.Name, file: file}
		if isArchive(file.Name) {
			nested, err := a.OpenNested(ctx, file)
			if err == nil && len(nested.Files)+len(nested.Skipped) > 0 {
				entries = append(entries, flatten(ctx, nested, e.path+"/")...)
				continue
			}
			if e.fault = "it is an empty archive"; err != nil {
				e.fault = err.Error()
			}
		}
		entries = append(entries, e)
	}
	return entries
}

type reader struct {
	Options
	matcher matcher
	pupils  map[string]*Pupil
	// refusals are by the key of their owner, who may turn out to be no pupil.
	refusals map[string][]Refusal
	unused   []Unused
}

func (r *reader) isSource(name string) bool {
	_, err := r.Identify(judge.Source{Name: name})
	return err == nil
}

func (o owner) key() string {
	switch {
	case o.id == "":
		return "/" + names.Key(o.name) + "/" + names.Key(o.class)
	case o.moodle:
		// Teams and participants are numbered apart, so two downloads may give one number to two names.
		return o.id + "/" + strings.Join(names.Words(o.name), " ")
	default:
		return o.id
	}
}

func (r *reader) pupil(o owner) *Pupil {
	if r.pupils[o.key()] == nil {
		p := &Pupil{Name: names.Tidy(o.name), ID: o.id, Class: names.Tidy(o.class), Moodle: o.moodle}
		if p.Attempts = make([][]Attempt, len(r.Problems)); p.Class != "" {
			p.Name += " (" + p.Class + ")"
		}
		r.pupils[o.key()] = p
	}
	return r.pupils[o.key()]
}

func (r *reader) take(ctx context.Context, e entry, o owner) {
	routine := isRoutine(o.rest)
	if o.name != "" && (o.certain || !routine && r.isSource(path.Base(e.path))) {
		// Even a pupil with nothing to grade gets a row.
		r.pupil(o)
	}
	if e.folder {
		return
	}
	if routine {
		const reason = "it belongs to the editor or was made by the compiler"
		r.refuse(e, o, Refusal{Fault: NotSource, Reason: reason, routine: true})
		return
	}
	attempt, text, refusal := r.open(ctx, e, o)
	switch {
	case refusal.Fault != "":
		r.refuse(e, o, refusal)
	case o.name == "":
		r.unused = append(r.unused, Unused{Path: e.path, Reason: o.whyNot})
	default:
		problem, reason := r.matcher.match(o, text, &attempt)
		if reason != "" {
			r.refuse(e, o, Refusal{Fault: NoProblem, Reason: reason})
			return
		}
		pupil := r.pupil(o)
		pupil.Attempts[problem] = append(pupil.Attempts[problem], attempt)
	}
}

func (r *reader) refuse(e entry, o owner, refusal Refusal) {
	r.unused = append(r.unused, Unused{e.path, refusal.Reason, refusal.routine})
	var named Attempt
	if problem, reason := r.matcher.match(o, "", &named); reason == "" && named.Evidence != OnlyProblem {
		refusal.problems = []int{problem}
	}
	refusal.Path = e.path
	r.refusals[o.key()] = append(r.refusals[o.key()], refusal)
}

// open returns a refusal with a Fault if the entry is not a source.
func (r *reader) open(ctx context.Context, e entry, o owner) (Attempt, string, Refusal) {
	refused := func(fault Fault, reason string) (Attempt, string, Refusal) {
		return Attempt{}, "", Refusal{Fault: fault, Reason: reason}
	}
	name, oversized := path.Base(e.path), e.fault == archive.TooLarge
	switch {
	case o.pasted:
		return refused(Pasted, "it is text pasted into the page, not a source file")
	case e.fault != "" && !oversized:
		return refused(Unreadable, e.fault)
	case oversized && isArchive(name):
		return refused(TooLarge, "it is too large to be opened; unpack it in place and grade again")
	case !r.isSource(name):
		return refused(NotSource, "it is not a source in a known language")
	case oversized || e.file.Size > largestFile:
		return refused(TooLarge, fmt.Sprintf("it is larger than %v, which no source is", largestFile))
	case e.file.Size == 0:
		return refused(Empty, "it is empty")
	}
	attempt := Attempt{Path: e.path, file: e.file, upload: o.upload, strangers: o.strangers}
	source, err := attempt.Source(ctx)
	if err != nil {
		return refused(Unreadable, err.Error())
	}
	if attempt.Language, err = r.Identify(source); err != nil {
		return refused(NotSource, "it is a binary file, not a source")
	}
	attempt.digest = sha256.Sum256(source.Data)
	text, _ := plaintext.Decode(source.Data) // Identify has read it
	return attempt, text, Refusal{}
}

func (r *reader) finish() Download {
	d := Download{Unused: r.unused}
	namesakes := map[string]int{}
	for key, pupil := range r.pupils {
		namesakes[names.Key(pupil.Name)]++
		pupil.refusals = r.refusals[key]
		d.Pupils = append(d.Pupils, pupil)
	}
	for _, pupil := range d.Pupils {
		pupil.User = pupil.Name
		if pupil.ID != "" && (namesakes[names.Key(pupil.Name)] > 1 || pupil.OwnName() == anonymous) {
			pupil.User += " (" + pupil.ID + ")"
		}
		for problem, attempts := range pupil.Attempts {
			pupil.Attempts[problem] = d.ordered(attempts, r.Problems[problem].Name)
		}
		d.refuseIfSeveral(pupil)
	}
	order := names.Order()
	slices.SortFunc(d.Pupils, func(a, b *Pupil) int { return order(a.User, b.User) })
	slices.SortFunc(d.Unused, func(a, b Unused) int { return strings.Compare(a.Path, b.Path) })
	return d
}

// refuseIfSeveral grades nothing in a folder that may be one pupil's or a class's.
func (d *Download) refuseIfSeveral(pupil *Pupil) {
	for _, attempts := range pupil.Attempts {
		paths := rivals(pupil.OwnName(), attempts)
		if paths == nil {
			continue
		}
		reason := fmt.Sprintf("%s and %s may be one pupil's or two pupils'; if %s is a class, rename it \"class 1\"; "+
			"if it is a pupil, keep one source, or name them PROBLEM-1, PROBLEM-2", paths[0], paths[1], pupil.OwnName())
		for _, attempt := range slices.Concat(pupil.Attempts...) {
			d.Unused = append(d.Unused, Unused{Path: attempt.Path, Reason: reason})
			pupil.refusals = append(pupil.refusals, Refusal{Path: attempt.Path, Fault: UnclearOwner, Reason: reason})
		}
		clear(pupil.Attempts)
		return
	}
}

// ordered sorts attempts by age.
// A source that was matched only for want of another problem gives way to any that names this one.
func (d *Download) ordered(attempts []Attempt, problem string) []Attempt {
	if slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Evidence != OnlyProblem }) {
		attempts = slices.DeleteFunc(attempts, func(a Attempt) bool {
			if a.Evidence == OnlyProblem {
				reason := "nothing in it points to " + problem + ", and another of the pupil's sources does"
				d.Unused = append(d.Unused, Unused{Path: a.Path, Reason: reason})
			}
			return a.Evidence == OnlyProblem
		})
	}
	slices.SortFunc(attempts, func(a, b Attempt) int {
		// Unpacking a zip gives all its files one time, give or take.
		byTime := a.file.Modified.Compare(b.file.Modified)
		if a.file.Modified.Sub(b.file.Modified).Abs() < 5*time.Second {
			byTime = 0
		}
		return cmp.Or(cmp.Compare(a.upload, b.upload), cmp.Compare(copyNumber(a.Path), copyNumber(b.Path)),
			byTime, strings.Compare(a.Path, b.Path))
	})
	return attempts
}
