package importer

import (
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
)

// unread lists formats by the file that holds their scoring. Read as plain tests, they would be scored wrongly.
var unread = [][2]string{
	{"problem.json", "TPS"},
	{"info.toml", "Library Checker"},
	{"init.yml", "DMOJ"},
	{"problem.conf", "UOJ"},
	{"config.yml", "Sinol"},
	{"testdata/config.yaml", "Hydro"},
}

func isUnread(c *incoming.Contents) bool {
	return slices.ContainsFunc(unread, func(format [2]string) bool { return len(c.FoldersWith(format[0])) > 0 })
}

func refuseUnread(p *incoming.Problem) error {
	at := slices.IndexFunc(unread, func(format [2]string) bool { return len(p.FoldersWith(format[0])) > 0 })
	return i18n.Fail("import.refusal.unread_format", "file", unread[at][0], "format", unread[at][1])
}

// describesTests reports whether f belongs to a format whose tests may have any names, or be still to generate.
func describesTests(f archive.File) bool {
	name := strings.ToLower(path.Base(f.Name))
	return slices.Contains([]string{"problem.xml", "task.yaml", "task.yaml.orig"}, name)
}
