package importer

import (
	"context"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
)

// unpack lists an archive's files. Tests often travel as an archive inside it, whose files then take its place.
func unpack(ctx context.Context, a *archive.Archive) (files []archive.File, skipped []archive.Skipped, err error) {
	files, skipped = slices.Clone(a.Files), a.Skipped
	for !slices.ContainsFunc(files, numbered.IsInput) && !slices.ContainsFunc(files, describesTests) {
		inner := mayHoldTests(files)
		if len(inner) == 0 {
			break
		} else if len(inner) > 1 {
			why := i18n.Fail("import.refusal.several_archives", "files", incoming.ListFiles(inner))
			return nil, nil, severalArchives{why}
		}
		if a, err = a.OpenNested(ctx, inner[0]); err != nil {
			return nil, nil, i18n.Fail("import.in_file", "file", inner[0].Name, "why", err)
		}
		files, skipped = replace(files, inner[0], a), append(skipped, a.Skipped...)
	}
	return files, skipped, refuseIncomplete(skipped, func(string) bool { return true })
}

// severalArchives refuses an archive that holds no tests of its own, but several other archives.
type severalArchives struct{ error }

func (e severalArchives) Unwrap() error { return e.error }

// refuseIncomplete fails if a needed file was left out of those that concern the problem.
func refuseIncomplete(skipped []archive.Skipped, concerns func(name string) bool) error {
	for _, entry := range skipped {
		if concerns(entry.Name) && isNeeded(archive.File{Name: entry.Name}) {
			return i18n.Fail("import.in_file", "file", i18n.Clip(entry.Name), "why", entry.Reason)
		}
	}
	return nil
}

// mayHoldTests takes a lone zip over the other archives, which are then the jury's sources or the like.
func mayHoldTests(files []archive.File) []archive.File {
	inner := slices.DeleteFunc(slices.Clone(files), func(f archive.File) bool { return !archive.IsArchiveName(f.Name) })
	zips := slices.DeleteFunc(slices.Clone(inner), func(f archive.File) bool { return !f.IsZip() })
	isOurs := slices.ContainsFunc(files, func(f archive.File) bool { return path.Base(f.Name) == manifestName })
	if len(zips) == 1 || isOurs {
		return zips
	}
	return inner
}

// isNeeded says whether the scores could come out wrong without a file.
func isNeeded(f archive.File) bool {
	return numbered.AffectsScores(f) || slices.Contains([]string{".yaml", ".properties", ".toml", ".xml",
		""}, incoming.ExtensionOf(f))
}

// replace puts a nested archive's files in its place.
func replace(files []archive.File, packed archive.File, nested *archive.Archive) []archive.File {
	files = slices.DeleteFunc(files, func(f archive.File) bool { return f.Name == packed.Name })
	folder, top := path.Dir(packed.Name), nested.Top
	if len(files) == 0 {
		folder, top = path.Join(folder, nested.Name), ""
	}
	for _, f := range nested.Files {
		f.Name = path.Join(folder, strings.TrimPrefix(f.Name, top))
		files = append(files, f)
	}
	return files
}
