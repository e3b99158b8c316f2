package homework

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"path"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/submitted"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
)

// An entry is a file, or a folder, with the nested archives on its path read as folders.
type entry struct {
	path   string
	file   archive.File
	folder bool
	// fault is why the file cannot be used, if that is already known.
	fault     message.Text
	oversized bool
	// members are the files of the program that starts from this one, if it has several.
	members []member
	project string
	// helps is set for a file that is only a member, and output for one that an output task may want.
	helps, output bool
}

// Read finds the pupils and their sources in a download. A file that cannot be used is listed with its reason, so Read
// fails only if ctx ends.
func Read(ctx context.Context, download *archive.Archive, o Options) (Download, error) {
	r := reader{Options: o, matcher: newMatcher(o.Problems)}
	r.digest = sha256.New()
	r.pupils, r.refusals = map[string]*Pupil{}, map[string][]Refusal{}
	entries := flatten(ctx, download, "")
	seen := r.markOutputs(entries)
	layout := newLayout(download.Name, seen, r.matcher, o.Pattern, r.isSource)
	owners := make([]owner, len(entries))
	for i, e := range seen {
		owners[i] = layout.owner(e)
	}
	findPrograms(ctx, entries, owners)
	for i, e := range entries {
		if err := ctx.Err(); err != nil {
			return Download{}, err
		}
		if !e.folder {
			fmt.Fprintln(r.digest, e.path, int64(e.file.Size))
		}
		if e.output {
			r.takeOutput(e, owners[i])
		} else if !e.helps {
			r.take(ctx, e, owners[i])
		}
	}
	r.packOutputs(ctx)
	d := r.finish()
	for _, pupil := range d.Pupils {
		pupil.Within = layout.wrappingClass()
	}
	return d, ctx.Err()
}

func flatten(ctx context.Context, a *archive.Archive, prefix string) (entries []entry) {
	for _, skipped := range a.Skipped {
		entries = append(entries, entry{
			path: prefix + skipped.Name, fault: unreadable(skipped.Reason),
			oversized: skipped.Reason == archive.TooLarge,
		})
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
			e.fault = i18n.Text("homework.empty_archive")
			if err != nil {
				e.fault = unreadable(err)
			}
		}
		entries = append(entries, e)
	}
	return entries
}

// unreadable passes on what the archive or the system said.
func unreadable(why any) message.Text { return i18n.Text("homework.unreadable", "why", why) }

type reader struct {
	Options
	matcher matcher
	pupils  map[string]*Pupil
	// refusals has the refused files by their owner's key. An owner may later turn out not to be a pupil.
	refusals map[string][]Refusal
	unused   []Unused
	digest   hash.Hash
	// wanting lists the problems that have a test for an output of each name.
	wanting     map[string][]int
	outputs     []*outputSet
	outputTasks []int
}

func (r *reader) isSource(name string) bool {
	_, err := r.Identify(judge.Source{Name: name})
	return err == nil
}

func (o owner) key() string {
	if o.id == "" {
		return "/" + names.Key(o.name) + "/" + names.Key(o.class)
	}
	// Teams and participants are numbered apart, so one number may be given to two names.
	return o.id + "/" + names.Unordered(o.name)
}

// file is the path within the pupil's work. It keeps the folder of an assignment that the pupil's own lies in.
func (o owner) file() string {
	within := path.Join(o.rest...)
	if o.task.shared {
		return path.Join(o.task.folder, within)
	}
	return within
}

func (r *reader) pupil(o owner) *Pupil {
	if r.pupils[o.key()] == nil {
		p := &Pupil{Name: names.Tidy(o.name), ID: o.id, Class: names.Tidy(o.class), Moodle: o.moodle}
		p.Attempts = make([][]Attempt, len(r.Problems))
		if p.Class != "" {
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
		r.refuse(e, o, Refusal{Fault: NotSource, Reason: i18n.Text("homework.routine"), routine: true})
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
			r.refuse(e, o, Refusal{Fault: NoProblem, Reason: reason, source: &attempt})
			return
		}
		pupil := r.pupil(o)
		pupil.Attempts[problem] = append(pupil.Attempts[problem], attempt)
	}
}

func (r *reader) refuse(e entry, o owner, refusal Refusal) {
	r.unused = append(r.unused, Unused{e.path, refusal.Reason, refusal.routine})
	var named Attempt
	if problem, reason := r.matcher.match(o, "", &named); reason == "" && named.Evidence != onlyProblem {
		refusal.problems = []int{problem}
	}
	refusal.Path, refusal.File = e.path, o.file()
	r.refusals[o.key()] = append(r.refusals[o.key()], refusal)
}

// open returns a refusal with a Fault if the entry is not a source.
func (r *reader) open(ctx context.Context, e entry, o owner) (Attempt, string, Refusal) {
	refused := func(fault Fault, reason message.Text) (Attempt, string, Refusal) {
		return Attempt{}, "", Refusal{Fault: fault, Reason: reason}
	}
	name, oversized := path.Base(e.path), e.oversized
	switch {
	case o.pasted:
		return refused(Pasted, i18n.Text("homework.pasted"))
	case e.fault != "" && !oversized:
		return refused(Unreadable, e.fault)
	case oversized && isArchive(name):
		return refused(TooLarge, i18n.Text("homework.large_archive"))
	case !r.isSource(name):
		return refused(NotSource, i18n.Text("homework.fault.not_source"))
	case oversized || e.file.Size > largestFile:
		return refused(TooLarge, i18n.Text("homework.large_source", "limit", largestFile))
	case e.file.Size == 0:
		return refused(Empty, i18n.Text("homework.fault.empty"))
	}
	attempt := e.attempt(o)
	source, err := attempt.Source(ctx)
	if why := submitted.Why(err); why != "" {
		return refused(TooLarge, why)
	} else if err != nil {
		return refused(Unreadable, unreadable(err))
	}
	if attempt.Language, err = r.Identify(source); err != nil {
		return refused(NotSource, i18n.Text("homework.binary"))
	}
	attempt.digest = sha256.Sum256(source.Data)
	r.digest.Write(attempt.digest[:])
	return attempt, bundle.Joined(source.Data), Refusal{}
}

func (r *reader) finish() Download {
	d := Download{Unused: r.unused, Digest: hex.EncodeToString(r.digest.Sum(nil))}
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
		d.refuseOtherTasks(pupil)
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
			paths = rivalCodes(attempts)
		}
		if paths == nil {
			continue
		}
		reason := i18n.Text("homework.unclear_owner", "first", paths[0], "second", paths[1], "folder", pupil.OwnName())
		for _, attempt := range slices.Concat(pupil.Attempts...) {
			d.Unused = append(d.Unused, Unused{Path: attempt.Path, Reason: reason})
			pupil.refusals = append(pupil.refusals, Refusal{
				Path: attempt.Path, File: attempt.File, Fault: UnclearOwner, Reason: reason,
			})
		}
		clear(pupil.Attempts)
		return
	}
}

// refuseOtherTasks leaves it to the teacher which of two assignments' sources is meant for a problem.
func (d *Download) refuseOtherTasks(pupil *Pupil) {
	for problem, attempts := range pupil.Attempts {
		folders := rivalTasks(attempts)
		if folders == nil {
			continue
		}
		reason := i18n.Text("homework.two_tasks", "first", folders[0], "second", folders[1])
		for _, attempt := range attempts {
			d.Unused = append(d.Unused, Unused{Path: attempt.Path, Reason: reason})
			pupil.refusals = append(pupil.refusals, Refusal{
				Path: attempt.Path, File: attempt.File, Fault: NoProblem, Reason: reason,
				problems: []int{problem}, source: &attempt,
			})
		}
		pupil.Attempts[problem] = nil
	}
}

// ordered sorts attempts by age. A source that was given to this problem only because no other fitted is dropped if any
// source names this problem.
func (d *Download) ordered(attempts []Attempt, problem string) []Attempt {
	if slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Evidence != onlyProblem }) {
		attempts = slices.DeleteFunc(attempts, func(a Attempt) bool {
			if a.Evidence == onlyProblem {
				reason := i18n.Text("homework.gives_way", "problem", problem)
				d.Unused = append(d.Unused, Unused{Path: a.Path, Reason: reason})
			}
			return a.Evidence == onlyProblem
		})
	}
	slices.SortFunc(attempts, byAge)
	return attempts
}

func byAge(a, b Attempt) int {
	// Files that were unpacked from one zip all have nearly the same time, which says nothing of their order.
	byTime := a.file.Modified.Compare(b.file.Modified)
	if a.file.Modified.Sub(b.file.Modified).Abs() < 5*time.Second {
		byTime = 0
	}
	return cmp.Or(cmp.Compare(a.upload, b.upload), cmp.Compare(copyNumber(a.Path), copyNumber(b.Path)),
		byTime, strings.Compare(a.Path, b.Path))
}
