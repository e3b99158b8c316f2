package archive

import (
	"io"
	"io/fs"
	"path"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

const maxLinkSteps = 8

// An entry is what a packed archive says of a file, a folder or a link, whose content is its target.
type entry struct {
	File
	mode  fs.FileMode
	fault message.Text // why it cannot be read, if that is already known
}

func (e *entry) isLink() bool { return e.mode&fs.ModeSymlink != 0 }

// addEntries keeps those that are safe, whatever kind of archive they come from.
func (a *Archive) addEntries(entries []entry, packed units.Bytes) error {
	byName := map[string]*entry{}
	var links []string
	for i := range entries {
		e := &entries[i]
		if e.mode.IsDir() || strings.HasSuffix(e.Name, `\`) {
			a.addFolder(e.Name)
			continue
		}
		switch name, ok := a.admit(e.Name); {
		case !ok:
		case e.isLink():
			byName[name], links = e, append(links, name)
		default:
			byName[name] = e
			a.addEntry(name, e)
		}
	}
	for _, name := range links {
		if target := follow(name, byName); target != nil {
			a.addEntry(name, target)
		} else {
			a.skip(name, linkOutside)
		}
	}
	return a.finish(len(entries), packed)
}

func (a *Archive) addEntry(name string, e *entry) {
	switch {
	case e.fault != "":
		a.skip(name, e.fault)
	case !e.mode.IsRegular():
		a.skip(name, i18n.Text("archive.not_regular"))
	default:
		f := e.File
		f.Name = name
		a.Files = append(a.Files, f)
	}
}

// follow returns the entry that a link leads to, or nil.
func follow(name string, byName map[string]*entry) *entry {
	for range maxLinkSteps {
		e := byName[name]
		if e == nil || !e.isLink() {
			return e
		}
		target, err := readTarget(e.open)
		if err != nil || path.IsAbs(target) {
			return nil
		}
		name = path.Join(path.Dir(name), decodeName(target))
	}
	return nil
}

func readTarget[Content io.ReadCloser](open func() (Content, error)) (string, error) {
	content, err := open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	target, err := io.ReadAll(io.LimitReader(content, maxNameLength))
	return string(target), err
}
