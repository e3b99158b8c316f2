package web

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the assets
	"fmt"
	"net/http"
	"time"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
)

var (
	//go:embed assets/style.css
	style string
	//go:embed assets/live.js
	script string
	//go:embed assets/bank.js
	bankScript string
	//go:embed assets/course.js
	courseScript string
	//go:embed assets/editor.js
	editorScript string
	//go:embed assets/icon.svg
	icon string
)

func asset(r *request) error {
	name := r.PathValue("name")
	content, found := map[string]string{
		"style.css": style + statement.CSS + string(highlight.CSS+report.SimilarCSS()+report.FindingsCSS()),
		"live.js":   script, "bank.js": bankScript, "course.js": courseScript, "editor.js": editorScript, "icon.svg": icon,
	}[name]
	if !found {
		return school.ErrNotFound
	}
	r.w.Header().Set("Cache-Control", "no-cache")
	r.w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(content))))
	http.ServeContent(r.w, r.Request, name, time.Time{}, bytes.NewReader([]byte(content)))
	return nil
}
