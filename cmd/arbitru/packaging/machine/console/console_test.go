package main

import (
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

func TestOnlyABlankDiskIsEverTakenForANewSchool(t *testing.T) {
	const large = 64 << 30
	system := disk{Path: "system", Type: "disk", Size: large, Filesystem: "iso9660"}
	drive := disk{Path: "drive", Type: "rom", Size: large}
	ours := disk{Path: "ours", Type: "disk", Size: large, Label: dataLabel, Filesystem: "ext4"}
	blank := disk{Path: "blank", Type: "disk", Size: large}
	small := disk{Path: "blank", Type: "disk", Size: 2 << 30}
	windows := disk{Path: "windows", Type: "disk", Size: large, Filesystem: "ntfs"}
	unreadable := disk{Path: "unreadable", Type: "disk", Size: large}
	for name, c := range map[string]struct {
		disks []disk
		want  string
		err   error
	}{
		"a new machine":                   {[]disk{system, drive, blank}, "blank", nil},
		"the school beside others":        {[]disk{blank, windows, ours}, "ours", nil},
		"two schools":                     {[]disk{ours, ours}, "", errSeveralDisks},
		"no disk":                         {[]disk{system, drive}, "", errNoDisk},
		"too small":                       {[]disk{small}, "", errNoDisk},
		"a real computer":                 {[]disk{windows, blank}, "", errForeignDisk},
		"perhaps the school's, and blank": {[]disk{blank, unreadable}, "", errForeignDisk},
	} {
		got, err := chooseDisk(c.disks, func(path string) bool { return path == "blank" })
		if got.Path != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q and %v, want %q and %v", name, got.Path, err, c.want, c.err)
		}
	}
}

func TestAFilesystemThatLostItsStartIsNotBlank(t *testing.T) {
	path := filepath.Join(t.TempDir(), "disk")
	if err := run("truncate", "--size=1G", path); err != nil || !isBlank(path) {
		t.Fatal("an empty disk is not blank:", err)
	}
	err := errors.Join(
		run("/usr/sbin/mkfs.ext4", "-q", "-b", "4096", path),
		run("dd", "if=/dev/zero", "of="+path, "bs=1M", "count=100", "conv=notrunc"))
	if err != nil || isBlank(path) {
		t.Fatal("it would be formatted:", err)
	}
	if isBlank(path + "-missing") {
		t.Error("a disk that cannot be read is blank")
	}
}

func addresses(texts ...string) (all []netip.Addr) {
	for _, text := range texts {
		all = append(all, netip.MustParseAddr(text))
	}
	return all
}

func connected(texts ...string) network {
	return network{hasAdapter: true, hasCable: true, addresses: addresses(texts...)}
}

func TestWhyTheLabCannotReachTheMachine(t *testing.T) {
	behindHyperV, taken, chosen := connected("172.20.1.9"), connected(), connected("192.168.56.7")
	behindHyperV.domains = []string{"mshome.net"}
	sharing := connected("192.168.137.9")
	sharing.domains = behindHyperV.domains
	taken.fixed, chosen.fixed = chosen.addresses[0], chosen.addresses[0]
	for want, n := range map[string]network{
		"no network adapter":        {},
		"not connected":             {hasAdapter: true},
		"waiting for the network":   connected(),
		"another computer has it":   taken,
		"computer, at 10.0.2.15":    connected("10.0.2.15"),
		"computer, at 192.168.56.9": connected("192.168.56.9"),
		"Default Switch":            behindHyperV,
	} {
		if got, err := n.forPupils(); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v and %v, want %q", n, got, err, want)
		}
	}
	for want, n := range map[string]network{
		"172.20.1.9": connected("172.20.1.9"), "10.0.3.16": connected("10.0.2.15", "10.0.3.16"), "192.168.56.7": chosen,
		"192.168.137.9": sharing,
	} {
		if got, err := n.forPupils(); err != nil || !slices.Equal(got, addresses(want)) {
			t.Errorf("%+v gives %v and %v, want %s", n, got, err, want)
		}
	}
}

func TestAFixedAddressMustBeAComputers(t *testing.T) {
	for typed, want := range map[string]string{"192.168.1.50": "192.168.1.50/24", "10.1.0.255/16": "10.1.0.255/16"} {
		if got, err := parseAddress(typed); err != nil || got.String() != want {
			t.Errorf("%s gives %v and %v", typed, got, err)
		}
	}
	for _, typed := range []string{
		"", "192.168.1", "192.168.1.0", "192.168.1.255", "127.0.0.2", "224.0.0.5", "169.254.1.1", "10.0.0.1/32",
		"2001:db8::5/64", "10.0.0.5/255.0.0.0",
	} {
		if got, err := parseAddress(typed); err == nil {
			t.Errorf("%q gives %v", typed, got)
		}
	}
	own := netip.MustParsePrefix("192.168.1.50/24")
	for typed, want := range map[string]bool{"192.168.1.1": true, "192.168.2.1": false, "192.168.1.50": false, "x": false} {
		if _, err := parseRouter(typed, own); (err == nil) != want {
			t.Errorf("the router %s gives %v", typed, err)
		}
	}
}

func TestAZoneIsFoundByItsCity(t *testing.T) {
	const table = "#code\tcoordinates\tTZ\nMD\t+4700+02850\tEurope/Chisinau\nUS\t+4042-07400\tAmerica/New_York\tEastern\n"
	for typed, want := range map[string]string{
		"chisinau": "Europe/Chisinau", "Europe/CHISINAU": "Europe/Chisinau", "New York": "America/New_York",
		"TZ": "", "Europe": "", "": "", "../../../etc/shadow": "",
	} {
		if got, err := findZone(typed, table); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q and %v", typed, got, err)
		}
	}
}

func TestBackupsAreListedWithoutTheirSideFiles(t *testing.T) {
	database := filepath.Join(t.TempDir(), "a.db")
	if err := os.Mkdir(database+"-backups", 0o700); err != nil {
		t.Fatal(err)
	}
	for hour, suffix := range []string{
		"", "-backups/1.db", "-backups/1.db-wal", ".before-restore-20270310-080000",
		".before-restore-20270310-080000-wal", "-backups/2.db",
	} {
		at := time.Date(2027, 3, 10, hour, 0, 0, 0, time.UTC)
		if err := errors.Join(os.WriteFile(database+suffix, nil, 0o600), os.Chtimes(database+suffix, at, at)); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for _, b := range listBackups(database) {
		got = append(got, b.title(time.UTC))
	}
	if diff := cmp.Diff([]string{"2027-03-10 05:00", "2027-03-10 03:00 *", "2027-03-10 01:00"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryFirstScreenFits(t *testing.T) {
	const width, height = 102, 38
	slow := status{clock: clock{now: time.Now()}, slowness: 25, server: server{answers: true, setupCode: "ABCDEFGHIJKL"}}
	complaint := lastLine("warning: "+strings.Repeat("a long word ", 99)+"\nReady\n", "warning: ")
	var all []status
	for _, n := range []network{connected("192.168.1.5", "192.168.2.5"), connected("10.0.2.15"), connected()} {
		slow.network = n
		warned := slow
		warned.server.complaint = complaint
		all = append(all, slow, warned)
	}
	slow.server = server{complaint: complaint}
	for _, s := range append(all, slow, status{diskFault: errForeignDisk}, status{diskFault: errDamagedDisk}) {
		rows := 2
		for _, p := range s.paragraphs() {
			rows += 1 + len(p.lines(width))
			for _, line := range p.lines(width) {
				if utf8.RuneCountInString(line) >= width {
					t.Errorf("too long: %s", line)
				}
			}
		}
		if rows > height {
			t.Errorf("%+v takes %d rows", s, rows)
		}
	}
}

func TestANameCannotCommandTheScreen(t *testing.T) {
	const name = "Ana\x1b[2J\a"
	got := render(102, 38, []paragraph{
		verbatim(plain, name), say(plain, i18n.Text("machine.password.confirm", "name", name), message.Quote(name)),
	})
	if strings.Contains(got, "\x1b[2J") || strings.Contains(got, "\a") || strings.Count(got, "Ana") != 5 {
		t.Errorf("%q", got)
	}
}
