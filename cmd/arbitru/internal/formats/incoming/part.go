package incoming

import (
	"slices"

	"arbitru/cmd/arbitru/internal/archive"
)

// Part returns some of the files, under the names that they have here, as those of the problem of that name.
func (c *Contents) Part(name string, files []archive.File) *Contents {
	part := &Contents{ctx: c.ctx, Files: slices.Clone(files), used: map[string]bool{}}
	part.folders = append(slices.Clone(c.folders), name)
	part.Reroot("")
	return part
}
