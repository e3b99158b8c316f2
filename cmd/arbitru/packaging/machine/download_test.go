package machine

import (
	"os"
	"strings"
	"testing"
)

func TestWhatIsDownloadedIsSmallAndHoldsNoSecret(t *testing.T) {
	for _, pattern := range []string{"*.ova", "*.zip", "*.iso"} {
		if size := must(os.Stat(built(t, *first, pattern))).Size(); size >= 1e9 {
			t.Errorf("%s has %d bytes", pattern, size)
		}
	}
	root := t.TempDir() + "/root"
	for _, name := range []string{"1-debian.squashfs", "2-arbitru.squashfs"} {
		output("unsquashfs", "-quiet", "-no-progress", "-force", "-dest", root, layer(t, built(t, *first, "*.iso"), name))
	}
	for line := range strings.Lines(string(must(os.ReadFile(root + "/etc/shadow")))) {
		if hash := strings.Split(line, ":")[1]; hash == "" || strings.Trim(hash, "!*") != "" {
			t.Errorf("someone can sign in: %s", line)
		}
	}
	const identities = `.*(machine-id|random-seed|credential\.secret|ssh_host.*|authorized_keys|\.key|sources\.list)`
	found := output("find", root+"/etc", root+"/var", root+"/root", "-regextype", "egrep", "-type", "f", "-size", "+0",
		"(", "-regex", identities, "-o", "-exec", "grep", "-q", "PRIVATE KEY", "{}", ";", ")", "-print")
	if found != "" {
		t.Errorf("every copy would have these:\n%s", found)
	}
}
