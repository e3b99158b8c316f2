// Package distro owns the words for installing a package on each Linux distribution. It installs nothing.
package distro

import (
	"os"
	"slices"
	"strings"
	"sync"
)

// A Distro is a family of distributions that share a package manager. The zero value is one that is not known.
type Distro struct {
	command, note string
	// names gives what stands for a Debian package, where that is not its own name.
	names map[string]string
}

// Programs are linked statically, and some distributions keep the libraries for that apart.
// In place of gold, which they are dropping, they all have lld.
var (
	fedoraNames = map[string]string{
		"libc6-dev": "glibc-static", "g++": "gcc-c++ glibc-static libstdc++-static", "binutils-gold": "lld",
		"fp-compiler": "fpc", "default-jdk-headless": "java-devel", "golang-go": "golang", "rustc": "rust glibc-static",
	}
	byID = map[string]Distro{
		"debian": {command: "sudo apt install"},
		"ubuntu": {command: "sudo apt install"},
		"fedora": {command: "sudo dnf install", names: fedoraNames},
		"rhel":   {command: "sudo dnf install", names: fedoraNames, note: ", with CRB and EPEL enabled"},
		"suse": {command: "sudo zypper install", names: map[string]string{
			"libc6-dev": "glibc-devel-static", "g++": "gcc-c++ glibc-devel-static", "binutils-gold": "lld",
			"fp-compiler": "fpc", "default-jdk-headless": "java-devel", "golang-go": "go",
			"rustc": "rust glibc-devel-static", "poppler-utils": "poppler-tools",
		}},
		"arch": {command: "sudo pacman -S", names: map[string]string{
			"libc6-dev": "glibc", "g++": "gcc", "binutils-gold": "lld", "fp-compiler": "fpc", "python3": "python",
			"default-jdk-headless": "jdk-openjdk", "golang-go": "go", "rustc": "rust", "poppler-utils": "poppler",
		}},
	}
)

// Here is this machine's distribution.
var Here = sync.OnceValue(func() Distro {
	text, err := os.ReadFile("/etc/os-release")
	if err != nil {
		text, _ = os.ReadFile("/usr/lib/os-release") // with neither, it is not known
	}
	return of(string(text))
})

// of reads os-release(5), whose ID_LIKE names the closest relative first.
func of(release string) Distro {
	values := map[string]string{}
	for line := range strings.Lines(release) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		values[key] = strings.Trim(value, `"'`)
	}
	for id := range strings.FieldsSeq(values["ID"] + " " + values["ID_LIKE"]) {
		if d, known := byID[id]; known {
			return d
		}
	}
	return Distro{}
}

// Install gives the command that installs what Debian has in these packages.
func (d Distro) Install(debian ...string) string {
	if d.command == "" {
		return "your package manager (Debian calls it " + strings.Join(debian, " ") + ")"
	}
	words := []string{d.command}
	for _, name := range debian {
		if other, differs := d.names[name]; differs {
			name = other
		}
		for word := range strings.FieldsSeq(name) {
			if !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return strings.Join(words, " ") + d.note
}
