package incoming

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
)

// FoldersWith returns the folders that hold a file of one of these names, as Reroot takes them.
func (c *Contents) FoldersWith(names ...string) []string {
	found := map[string]bool{}
	for _, f := range c.Files {
		for _, name := range names {
			at := len(f.Name) - len(name)
			isNamed := at >= 0 && strings.EqualFold(f.Name[at:], name) && (at == 0 || f.Name[at-1] == '/')
			if isNamed && !InFolder(f, "attachments") {
				found[f.Name[:at]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// EnterOnly reroots at the one folder that holds a problem.
func (c *Contents) EnterOnly(folders []string) error {
	if len(folders) > 1 {
		return i18n.Fail("import.refusal.several_problems", "folders", ListNames(folders))
	}
	c.Reroot(folders[0])
	return nil
}

// Locate finds a path that a file of settings gives, which may have been written on Windows.
func (c *Contents) Locate(written string) (f archive.File, found bool) {
	return c.Find(path.Clean(strings.ReplaceAll(written, `\`, "/")))
}

// ReadYAML leaves into as it is if there is no such file.
func (c *Contents) ReadYAML(name string, into any) (found bool, err error) {
	f, found := c.Find(name)
	if !found {
		return false, nil
	}
	text, err := c.Text(f)
	if err != nil {
		return true, err
	}
	err = yaml.Unmarshal([]byte(text), into)
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		line, _, _ := strings.Cut(mismatch.Errors[0], " into ")
		return true, i18n.Fail("import.refusal.yaml_kind",
			"file", f.Name, "said", strings.Replace(line, "unmarshal", "use", 1))
	} else if err != nil {
		return true, i18n.Fail("import.in_file", "file", f.Name, "why", err)
	}
	return true, nil
}
