package printing

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// ErrNoBrowser is the answer where nothing can print.
var ErrNoBrowser = errors.New("no Chromium is installed")

// Browser is the path of an installed Chromium, or "".
func Browser() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil {
			return found
		}
	}
	return ""
}

// Print makes a PDF of what Page gave, in a browser with a new profile and no network.
// The browser decodes a stranger's pictures, so it always has its own sandbox, and never runs as root.
func Print(ctx context.Context, page []byte) ([]byte, error) {
	browser := Browser()
	if browser == "" {
		return nil, ErrNoBrowser
	}
	user := unprivileged()
	dir, err := folderWith(page, user)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	args := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir=" + filepath.Join(dir, "profile"),
		"--no-pdf-header-footer", "--print-to-pdf=" + filepath.Join(dir, pdfName),
		"file://" + filepath.Join(dir, pageName),
	}
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	command := exec.CommandContext(ctx, browser, args...)
	command.Dir = dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir}
	// The browser is many processes, which all have to end.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: user}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("%s could not print it: %w", browser, err)
	}
	pdf, err := readPrinted(dir)
	if err != nil {
		return nil, fmt.Errorf("%s printed nothing", browser)
	}
	return pdf, nil
}

const pageName, pdfName = "page.html", "page.pdf"

// unprivileged is the user nobody, with no other group, if this process is root's. Otherwise it is nil.
func unprivileged() *syscall.Credential {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return nil
	}
	return &syscall.Credential{Uid: nobody, Gid: nobody}
}

// folderWith makes a temporary folder that holds the page, and that the browser's user may write to.
func folderWith(page []byte, user *syscall.Credential) (string, error) {
	parent := os.TempDir()
	if user != nil {
		parent = "/tmp" // root's own may be closed to others
	}
	dir, err := os.MkdirTemp(parent, "arbitru-print-")
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, pageName)
	err = os.WriteFile(name, page, 0o600)
	if err == nil && user != nil {
		uid, gid := int(user.Uid), int(user.Gid)
		err = errors.Join(os.Chown(name, uid, gid), os.Chown(dir, uid, gid))
	}
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return dir, nil
}

// readPrinted follows no link and waits on no pipe, since the folder is the browser's and the reader may be root.
func readPrinted(dir string) ([]byte, error) {
	file, err := os.OpenFile(filepath.Join(dir, pdfName), os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fs.ErrInvalid
	}
	return io.ReadAll(file)
}

// Placeholder is a PDF of one page, which says that it is not the statement.
func Placeholder() []byte {
	const text = "BT /F 12 Tf 60 780 Td (This is a placeholder. Replace it with the statement.) Tj ET"
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
		"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
		fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(text), text),
		"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
	}
	pdf, offsets := []byte("%PDF-1.4\n"), ""
	for i, object := range objects {
		offsets += fmt.Sprintf("%010d 00000 n \n", len(pdf))
		pdf = fmt.Appendf(pdf, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(pdf,
		"xref\n0 %d\n0000000000 65535 f \n%strailer\n<< /Size %[1]d /Root 1 0 R >>\nstartxref\n%[3]d\n%%%%EOF\n",
		len(objects)+1, offsets, len(pdf))
}
