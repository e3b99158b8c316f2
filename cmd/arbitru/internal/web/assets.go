package web

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
)

//go:embed assets
var assetFiles embed.FS

const styleSheet = "style.css"

// assets gives each asset by its name. All styles are served as one sheet, which begins with the common ones.
var assets = sync.OnceValue(func() map[string]string {
	byName := map[string]string{}
	var moreStyles strings.Builder
	// Embedded files can always be read.
	entries, _ := fs.ReadDir(assetFiles, "assets")
	for _, entry := range entries {
		name := entry.Name()
		content, _ := assetFiles.ReadFile("assets/" + name)
		if path.Ext(name) == ".css" && name != styleSheet {
			moreStyles.Write(content)
		} else {
			byName[name] = string(content)
		}
	}
	byName[styleSheet] += statement.CSS + string(highlight.CSS+report.SimilarCSS()+report.FindingsCSS())
	byName[styleSheet] += moreStyles.String()
	return byName
})

func asset(r *request) error {
	name := r.PathValue("name")
	content, found := assets()[name]
	if !found {
		return school.ErrNotFound
	}
	r.w.Header().Set("Cache-Control", "no-cache")
	r.w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(content))))
	http.ServeContent(r.w, r.Request, name, time.Time{}, strings.NewReader(content))
	return nil
}
