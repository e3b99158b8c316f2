package bundle

import (
	"encoding/xml"
	"io"
	"path"
	"slices"
	"strings"

	"arbitru/judge/internal/multifile"
	"arbitru/problems/plaintext"
)

// IsProject reports whether a name is that of a Code::Blocks project.
func IsProject(name string) bool { return multifile.Extension(name) == ".cbp" }

// A unit is a file that a Code::Blocks project lists.
type unit struct {
	Name    string   `xml:"filename,attr"`
	Options []option `xml:"Option"`
}

type option struct {
	Compile string `xml:"compile,attr"`
}

// projectMembers gives what a project compiles and what that includes, or nothing if the project cannot be read.
func projectMembers(project File, parts []*part) (members []*part) {
	var listing struct {
		Units []unit `xml:"Project>Unit"`
	}
	text, _ := plaintext.Decode(project.Data) // no text is no XML
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if decoder.Decode(&listing) != nil {
		return nil
	}
	for _, u := range listing.Units {
		name := path.Join(path.Dir(project.Name), strings.ReplaceAll(u.Name, `\`, "/"))
		at := slices.IndexFunc(parts, func(p *part) bool { return strings.EqualFold(p.Name, name) })
		if at < 0 || parts[at].family == nil || slices.Contains(u.Options, option{Compile: "0"}) ||
			slices.Contains(members, parts[at]) {
			continue
		}
		if parts[at].starts {
			members = slices.Insert(members, 0, parts[at])
		} else {
			members = append(members, parts[at])
		}
	}
	if len(members) == 0 {
		return nil
	}
	return gather(members, parts, everyReason[:1])
}
