package bundle

import (
	"path"
	"slices"
	"strings"

	"arbitru/judge/internal/multifile"
)

// Program is the files that are built together. The first is the one that it starts from.
type Program struct {
	Files []File
	// Project names the Code::Blocks project that listed them, if one did.
	Project string
}

// Pack gives the name and the data of the program as a source. One file stays as it is.
func (p Program) Pack() (name string, data []byte, err error) {
	first := p.Files[0]
	if len(p.Files) == 1 {
		return path.Base(first.Name), first.Data, nil
	}
	top := path.Dir(first.Name) + "/"
	for _, f := range p.Files {
		top = commonFolder(top, f.Name)
	}
	var files []File
	for _, f := range p.Files {
		files = append(files, File{strings.TrimPrefix(f.Name, top), f.Data})
	}
	name = first.Name
	if p.Project != "" {
		name = p.Project
	}
	data, err = sources.pack(files)
	return multifile.Stem(name) + ".zip", data, err
}

// commonFolder is the longest folder that two paths start with, like "a/b/", or "".
func commonFolder(a, b string) string {
	folder, _ := path.Split(a)
	for !strings.HasPrefix(b, folder) {
		folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
	}
	return folder
}

// madeFolders are those that editors, compilers and package managers fill.
var madeFolders = []string{
	"bin", "obj", "cmakefiles", "cmake-build-debug", "cmake-build-release", "target", "backup", "__pycache__",
	"venv", ".venv", ".vs", ".vscode", ".idea", ".github", ".git",
}

// IsMade reports whether a file is hidden, or lies among build products.
func IsMade(name string) bool {
	made := func(folder string) bool { return slices.Contains(madeFolders, folder) }
	return strings.HasPrefix(path.Base(name), ".") ||
		slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(name)), "/"), made)
}

// IsDoubtful reports whether a source was taken for a build product only because of its folder's name, such as bin,
// which a pupil could have chosen too.
func IsDoubtful(name string) bool {
	folder := strings.ToLower(path.Base(path.Dir(name)))
	return multifile.IsCode(name) && slices.Contains([]string{"bin", "obj", "target", "backup"}, folder) &&
		!IsMade(path.Join(path.Dir(path.Dir(name)), path.Base(name)))
}

// Wanted reports whether Programs can use a file of this name: a source, a header or a project, and no build product.
func Wanted(name string) bool { return (multifile.IsCode(name) || IsProject(name)) && !IsMade(name) }

// Programs sorts files into programs, in order of name, and leaves out all that is not Wanted. A Code::Blocks
// project is one program; any other is a source with the files that it needs. A file may be in several.
func Programs(files []File) []Program {
	parts := partsOf(files)
	var programs []Program
	listed := map[string]bool{}
	for _, f := range slices.SortedFunc(slices.Values(files), byName) {
		if !IsProject(f.Name) || !Wanted(f.Name) {
			continue
		}
		members := projectMembers(f, parts)
		if len(members) == 0 {
			continue
		}
		programs = append(programs, Program{filesOf(members), f.Name})
		for _, member := range members {
			listed[member.Name] = true
		}
	}
	for _, members := range loosePrograms(parts, listed) {
		programs = append(programs, Program{Files: filesOf(members)})
	}
	slices.SortStableFunc(programs, func(a, b Program) int { return byName(a.Files[0], b.Files[0]) })
	return programs
}

// Submissions is Programs for files that were handed in as one piece of work. What lies in a project's folder
// and is not listed is left out; and where only one source has a main, the others in its language are its own,
// but for any that it has no use for. strays keeps those too, since a grader may call them.
func Submissions(files []File, strays bool) []Program {
	programs := Programs(files)
	if projects := slices.DeleteFunc(slices.Clone(programs), Program.isLoose); len(projects) > 0 {
		return slices.DeleteFunc(programs, func(p Program) bool {
			return p.isLoose() && slices.ContainsFunc(projects, func(project Program) bool {
				folder, _ := path.Split(project.Project)
				return strings.HasPrefix(p.Files[0].Name, folder)
			})
		})
	}
	parts := partsOf(files)
	mains := slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !p.starts })
	if len(mains) != 1 {
		return programs
	}
	f := mains[0].family
	needed := gather(mains, parts, everyReason)
	own := slices.DeleteFunc(parts, func(p *part) bool {
		return p.starts || !f.Holds(p.Name) || !strays && p.isStray(needed, f)
	})
	others := slices.DeleteFunc(programs, func(p Program) bool { return f.Holds(p.Files[0].Name) })
	return append([]Program{{Files: filesOf(append(mains, own...))}}, others...)
}

func (p Program) isLoose() bool { return p.Project == "" }

// Main names the source that a program's files start from, or is "" if they are only headers.
func Main(files []File) string {
	parts := partsOf(files)
	var best []*part
	for _, members := range loosePrograms(parts, nil) {
		if best == nil || members[0].starts && !best[0].starts ||
			members[0].starts == best[0].starts && len(members) > len(best) {
			best = members
		}
	}
	if best == nil {
		return ""
	}
	return best[0].Name
}
