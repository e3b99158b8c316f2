package problemset

import (
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/plaintext"
)

// A set is the tests of one problem in one folder.
type set struct {
	folder        string
	files, scores []archive.File
	// own is the name that the tests carry, if any, and nearest that of their folder.
	own, nearest string
	name, alias  string
	isGuess      bool
	// kinds are the words in the tests' names, if there are several, such as small and large.
	kinds   []string
	copies  []*set
	digests map[[sha256.Size]byte]bool
}

// findSets returns the sets of tests, and apart from them the lone or unnumbered inputs that evaluators leave behind.
// When one problem is imported, a lone input is a test only if there are no others.
func (y *Year) findSets(ctx context.Context) (sets, lone []*set) {
	all, kinds := y.joinKinds(numbered.Sets(y.contents.Files))
	isNumbered := func(f archive.File) bool { return strings.ContainsAny(path.Base(f.Name), "0123456789") }
	isLone := func(files []archive.File) bool {
		return len(files) < 2 || !numbered.IsInput(files[1]) || !slices.ContainsFunc(files, isNumbered)
	}
	hasOthers := slices.ContainsFunc(all, func(files []archive.File) bool { return !isLone(files) })
	scores := y.contents.Matching(numbered.IsScoreFile)
	for _, files := range all {
		alone := &incoming.Problem{Contents: incoming.NewContents(ctx, y.contents.FolderName(), slices.Clone(files))}
		folder := path.Dir(files[0].Name)
		alone.Hints.OneProblem = kinds[folder] != nil
		// Its faults are told when the problem is read.
		_, err := numbered.Reader{Problem: alone}.ReadTests(false)
		// A problem may well be called case, or secret.
		word := numbered.SharedName(files)
		if err != nil && !incoming.IsGeneric(word) || alone.Name == "" && y.isStated(word) {
			alone.Name = word
		}
		s := &set{folder: folder, files: files, kinds: kinds[folder]}
		s.own, s.nearest = fold(alone.Name), fold(alone.FolderName())
		for _, folder := range []string{s.folder, path.Dir(s.folder)} {
			for _, f := range scores {
				if path.Dir(f.Name) == folder && (len(s.scores) == 0 || path.Dir(s.scores[0].Name) == folder) {
					s.scores = append(s.scores, f)
				}
			}
		}
		if !isLone(files) || !hasOthers {
			sets = addOnce(ctx, sets, s)
		} else if y.options.AmongMany {
			lone = append(lone, s)
		}
	}
	return sets, lone
}

func (y *Year) isStated(name string) bool {
	return slices.ContainsFunc(y.papers, func(d *paper) bool { return d.isStatement && slices.Contains(d.names, name) })
}

// addOnce adds a set unless it is a copy of another. Of two copies it keeps the one with more tests; failing that the
// one with points, then the one with a name, then the one in fewer folders.
func addOnce(ctx context.Context, sets []*set, s *set) []*set {
	for i, twin := range sets {
		if s.own != twin.own && s.own != "" && twin.own != "" || !twin.holds(ctx, s) && !s.holds(ctx, twin) {
			continue
		}
		worth := func(s *set) []int {
			return []int{len(s.digests), min(len(s.scores), 1), min(len(s.own), 1), -depth(s.folder)}
		}
		if slices.Compare(worth(s), worth(twin)) > 0 {
			s, twin = twin, s
		}
		twin.copies, twin.own = slices.Concat(twin.copies, s.copies, []*set{s}), cmp.Or(twin.own, s.own)
		sets[i] = twin
		return sets
	}
	return append(sets, s)
}

func (s *set) withCopies() []*set { return append([]*set{s}, s.copies...) }

func (s *set) isUnder(folder string) bool {
	return slices.ContainsFunc(s.withCopies(), func(each *set) bool { return isUnder(each.folder, folder) })
}

// place makes a problem of a set. If a problem of the same name lies beside it and has tests of other numbers, the set
// joins that problem instead.
func (y *Year) place(ctx context.Context, s *set) {
	at := slices.IndexFunc(y.problems, func(p *Problem) bool {
		isBeside := path.Dir(p.sets[0].folder) == path.Dir(s.folder)
		return p.Name == s.name && isBeside && !slices.ContainsFunc(p.sets, s.clashes)
	})
	if at >= 0 {
		y.problems[at].sets = append(y.problems[at].sets, s)
		return
	}
	p := &Problem{Name: s.name, alias: s.alias, sets: []*set{s}, year: y}
	if s.isGuess {
		p.ask(questions.Statement,
			i18n.Text("import.guessed_name", "folder", s.folder, "name", cmp.Or(s.alias, s.name)))
	}
	if s.kinds != nil {
		p.ask(questions.Tests, i18n.Text("import.one_problem", "folder", s.folder, "names", incoming.ListNames(s.kinds)))
	}
	for _, twin := range s.copies {
		if len(s.scores) > 0 && len(twin.scores) > 0 && digest(ctx, s.scores[0]) != digest(ctx, twin.scores[0]) {
			p.ask(questions.Points,
				i18n.Text("import.other_points", "taken", s.scores[0].Name, "other", twin.scores[0].Name))
		}
	}
	y.problems = append(y.problems, p)
}

func (p *Problem) answered() (count int) {
	for _, s := range p.sets {
		answers := len(slices.DeleteFunc(slices.Clone(s.files), numbered.IsInput))
		count += min(answers, len(s.files)-answers)
	}
	return count
}

// settleNamesakes looks at problems that share a name. One with very few tests is taken for the files on which the
// jury tried its sources, and is dropped.
func (y *Year) settleNamesakes() {
	const mostExamples = 3
	all := slices.Clone(y.problems)
	y.problems = slices.DeleteFunc(y.problems, func(p *Problem) bool {
		for _, other := range all {
			if other.Name == p.Name && p.answered() <= mostExamples && other.answered() > 2*p.answered() {
				other.ask(questions.Tests, i18n.Text("import.examples", "folder", p.sets[0].folder))
				for _, s := range p.sets {
					other.leftovers = append(other.leftovers, s.withCopies()...)
				}
				return true
			}
		}
		return false
	})
	for _, p := range y.problems {
		for _, other := range y.problems {
			if other != p && other.Name == p.Name {
				p.ask(questions.Statement, i18n.Text("import.namesake", "folder", other.sets[0].folder))
			}
		}
	}
}

var notDigits = regexp.MustCompile(`\D+`)

// clashes reports whether two sets have tests of the same number.
func (s *set) clashes(other *set) bool {
	numberOf := func(f archive.File) string { return notDigits.ReplaceAllString(path.Base(f.Name), "") }
	numbers := map[string]bool{}
	for _, f := range s.files {
		numbers[numberOf(f)] = true
	}
	return slices.ContainsFunc(other.files, func(f archive.File) bool { return numbers[numberOf(f)] })
}

// holds reports whether every test of other is in s, whatever its name and line ends.
func (s *set) holds(ctx context.Context, other *set) bool {
	for _, each := range []*set{s, other} {
		if each.digests == nil {
			each.digests = map[[sha256.Size]byte]bool{}
			byTest := map[string][]archive.File{}
			for _, f := range each.files {
				byTest[numbered.TestOf(f)] = append(byTest[numbered.TestOf(f)], f)
			}
			for _, files := range byTest {
				each.digests[digest(ctx, files...)] = true
			}
		}
	}
	for sum := range other.digests {
		if !s.digests[sum] {
			return false
		}
	}
	return true
}

// digest hashes the files' cleaned content. A file that cannot be read is hashed by its name, so it matches no other.
func digest(ctx context.Context, files ...archive.File) [sha256.Size]byte {
	hash := sha256.New()
	for _, f := range files {
		if f.Stream(ctx, func(content io.Reader) error { return plaintext.Copy(hash, content, false) }) != nil {
			hash.Write([]byte(f.Name))
		}
		hash.Write([]byte{0})
	}
	return [sha256.Size]byte(hash.Sum(nil))
}
