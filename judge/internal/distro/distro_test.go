package distro

import "testing"

func TestInstall(t *testing.T) {
	const dnf = "sudo dnf install gcc-c++ glibc-static libstdc++-static rust"
	for release, want := range map[string]string{
		"ID=debian\nVERSION_ID=13":                        "sudo apt install g++ rustc",
		"ID=linuxmint\nID_LIKE=ubuntu":                    "sudo apt install g++ rustc",
		"NAME='Fedora Linux'\r\nID=fedora\r\n":            dnf,
		"ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"":    dnf + ", with CRB and EPEL enabled",
		"ID=\"opensuse-leap\"\nID_LIKE=\"suse opensuse\"": "sudo zypper install gcc-c++ glibc-devel-static rust",
		"ID=manjaro\nID_LIKE=arch":                        "sudo pacman -S gcc rust",
		"# ID=debian\nID=gentoo":                          "your package manager (Debian calls it g++ rustc)",
		"":                                                "your package manager (Debian calls it g++ rustc)",
	} {
		if got := of(release).Install("g++", "rustc"); got != want {
			t.Errorf("%q: %s", release, got)
		}
	}
}
