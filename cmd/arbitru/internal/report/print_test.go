package report

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/judge"
)

// output skips a test whose tool is missing, except in CI, which installs them all.
func output(t *testing.T, tool string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	said, err := exec.CommandContext(t.Context(), tool, args...).Output()
	if err != nil {
		t.Fatal(tool, err)
	}
	return said
}

// printed gives the text of each sheet that Chromium prints, and the first sheet's pixels.
func printed(t *testing.T, page string) (sheets []string, pixels []byte) {
	dir := t.TempDir()
	html, pdf := filepath.Join(dir, "page.html"), filepath.Join(dir, "page.pdf")
	if err := os.WriteFile(html, []byte(page), 0o666); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--user-data-dir=" + dir, "--host-resolver-rules=MAP * ~NOTFOUND",
		"--no-pdf-header-footer", "--print-to-pdf=" + pdf, "file://" + html,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	output(t, "chromium", args...)
	text := strings.TrimSuffix(string(output(t, "pdftotext", pdf, "-")), "\f")
	return strings.Split(text, "\f"), output(t, "pdftoppm", "-l", "1", "-r", "72", pdf)
}

func TestPrintedSheets(t *testing.T) {
	slow(t)
	pages := romanianPages()
	pages.Title, pages.Book.Rows[0].Pupil.Name = "Tema 7", "Ana"
	pages.Book.Rows, pages.Copies[0] = pages.Book.Rows[:1], pages.Copies[1]
	slow := judge.TestResult{Verdict: judge.Accepted, Usage: judge.Usage{CPU: 400 * time.Millisecond}}
	pages.Book.Rows[0].Entries[0].Judgement.Tests = slices.Repeat([]judge.TestResult{slow}, 20)
	pages.Source = func(*grading.Entry) ([]byte, error) {
		return []byte(strings.Repeat("int a, ", 50) + "lastWord;\n" + strings.Repeat("middle();\n", 150)), nil
	}
	for _, c := range []struct {
		name, first string
		write       func(io.Writer) error
		bar         []byte
	}{
		{"Ana", "Timp, din", func(w io.Writer) error { return pages.WriteFeedback(w, pages.Book.Rows[0]) },
			[]byte{0x4a, 0x78, 0xc2}},
		{"Tema 7", "66,67", pages.WriteHTML, []byte{0xdf, 0xa3, 0x20}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var page strings.Builder
			if err := c.write(&page); err != nil {
				t.Fatal(err)
			}
			sheets, pixels := printed(t, strings.ReplaceAll(page.String(), "<details>", "<details open>"))
			if len(sheets) < 3 || !strings.Contains(sheets[0], c.first) {
				t.Fatalf("the first of %d sheets holds only %q", len(sheets), sheets[0])
			}
			for i, sheet := range sheets {
				whose := !strings.Contains(sheet, "middle") || strings.Contains(sheet, "Ana")
				if !strings.Contains(sheet, c.name) || !whose {
					t.Errorf("sheet %d lacks a name", i+1)
				}
			}
			if !strings.Contains(strings.Join(sheets, ""), "lastWord") {
				t.Error("the long line is cut")
			}
			if !bytes.Contains(pixels, bytes.Repeat(c.bar, 20)) {
				t.Error("the first sheet has no bar")
			}
		})
	}
}
