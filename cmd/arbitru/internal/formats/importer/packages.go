package importer

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
)

// A bundle is the folder of a problem in another judge's format, or in ours.
type bundle struct {
	folder   string
	contents *incoming.Contents
}

var packageFolder = regexp.MustCompile(`^(?i)(|.*?/)(?:(?:attachments|submissions)/[^/]*$|data/secret/)`)

// splitPackages takes out the folders that describe their own problem.
func splitPackages(ctx context.Context, from string, files []archive.File) (found []bundle, loose []archive.File) {
	marks := []string{
		manifestName, "problem.yaml", "problem.xml", "task.yaml", "task.yaml.orig", "gen/GEN", "grader.properties",
	}
	for _, format := range unread {
		marks = append(marks, format[0])
	}
	folders := incoming.NewContents(ctx, from, nil).Part("", files).FoldersWith(marks...)
	for _, f := range files {
		if match := packageFolder.FindStringSubmatch(f.Name); match != nil {
			folders = append(folders, match[1])
		}
	}
	loose = files
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		isOutside := func(f archive.File) bool { return !strings.HasPrefix(f.Name, folder) }
		inside := slices.DeleteFunc(slices.Clone(loose), isOutside)
		if contents := incoming.NewContents(ctx, from, inside); len(inside) > 0 && hasOwnFormat(contents) {
			found = append(found, bundle{folder, contents})
			loose = slices.DeleteFunc(slices.Clone(loose), func(f archive.File) bool { return !isOutside(f) })
		}
	}
	return found, loose
}
