package machine

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"
)

var (
	first   = flag.String("first", "", "the folder that machine/build filled; without it, no machine is started")
	upgrade = flag.String("upgrade", "", "the same, for a build with TIME_ZONE=Europe/London")
	screens = flag.String("screens", "", "a folder for pictures of the machine's screen")
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func output(name string, args ...string) string {
	command := exec.Command(name, args...)
	command.Stderr = os.Stderr
	return string(must(command.Output()))
}

func built(t *testing.T, folder, pattern string) string {
	if folder == "" {
		t.Skip("cmd/arbitru/packaging/qemu/run builds the machine, and then runs this")
	}
	return must(filepath.Glob(filepath.Join(folder, pattern)))[0]
}

// The first is the hardware that the .ova asks of VirtualBox. QEMU cannot imitate Hyper-V beyond its firmware.
var firmwares = map[string][]string{
	"BIOS": {
		"-machine", "pc", "-device", "ahci,id=sata", "-device", "ide-hd,bus=sata.0,drive=data",
		"-device", "ide-cd,bus=sata.1,drive=system", "-device", "e1000,netdev=lab,id=adapter,romfile=",
	},
	"UEFI": {
		"-machine", "q35", "-bios", "/usr/share/ovmf/OVMF.fd", "-device", "virtio-scsi",
		"-device", "scsi-hd,drive=data", "-device", "ide-cd,drive=system,bootindex=0",
		"-device", "virtio-net,netdev=lab,id=adapter,romfile=",
	},
}

// The networks exist only inside QEMU, and the machine can reach nothing from them.
const (
	labNetwork = "net=192.0.2.0/24,hostfwd=tcp:127.0.0.1:0-192.0.2.15:80,hostfwd=tcp:127.0.0.1:0-192.0.2.50:80"
	natNetwork = "hostfwd=tcp:127.0.0.1:0-10.0.2.15:80"
)

// portsUnit is handed to systemd by the firmware, so the system under test is as it was built.
const portsUnit = `[Service]
ExecStart=sh -c 'while sleep 5; do cat /proc/net/tcp /proc/net/tcp6 /proc/net/udp /proc/net/udp6; done'
StandardOutput=file:/dev/ttyS0
`

func credential(name, text string) string {
	return "type=11,value=io.systemd.credential.binary:" + name + "=" + base64.StdEncoding.EncodeToString([]byte(text))
}

// A vm is a running machine.
type vm struct {
	*testing.T
	process  *exec.Cmd
	commands io.Writer
	replies  *json.Decoder
	folder   string
	font     font
}

func start(t *testing.T, firmware, system, data, network string) *vm {
	m := &vm{T: t, folder: t.TempDir(), font: fontOf(t, system)}
	// With -icount the clock counts instructions, so verdicts do not depend on how busy this computer is.
	m.process = exec.Command("qemu-system-x86_64", append([]string{
		"-cpu", "Nehalem", "-m", "3G", "-icount", "shift=0", "-rtc", "base=2027-03-10T08:00:00,clock=vm",
		"-display", "none", "-qmp", "stdio", "-serial", "file:" + m.folder + "/ports", "-no-reboot",
		"-drive", "if=none,id=data,format=qcow2,file=" + data,
		"-drive", "if=none,id=system,format=raw,readonly=on,file=" + system,
		"-netdev", "user,id=lab,restrict=on," + network,
		"-smbios", credential("systemd.extra-unit.ports.service", portsUnit),
		"-smbios", credential("systemd.unit-dropin.multi-user.target", "[Unit]\nWants=ports.service\n"),
	}, firmwares[firmware]...)...)
	m.process.Stderr = os.Stderr
	m.process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	m.commands, m.replies = must(m.process.StdinPipe()), json.NewDecoder(must(m.process.StdoutPipe()))
	check(m.process.Start())
	t.Cleanup(m.pullThePlug)
	m.qmp(`{"execute": "qmp_capabilities"}`)
	return m
}

func (m *vm) qmp(command string) json.RawMessage {
	must(fmt.Fprintln(m.commands, command))
	for {
		var reply struct{ Return, Error json.RawMessage }
		check(m.replies.Decode(&reply))
		if reply.Error != nil {
			m.Fatalf("%s: %s", command, reply.Error)
		}
		if reply.Return != nil {
			return reply.Return
		}
	}
}

func (m *vm) monitor(line string) (printed string) {
	command := fmt.Sprintf(`{"execute": "human-monitor-command", "arguments": {"command-line": %q}}`, line)
	check(json.Unmarshal(m.qmp(command), &printed))
	return printed
}

func (m *vm) pullThePlug() {
	_ = m.process.Process.Kill()
	_ = m.process.Wait()
}

func (m *vm) awaitOff() {
	m.Helper()
	tooLate := time.AfterFunc(patience, func() { _ = m.process.Process.Kill() })
	defer tooLate.Stop()
	if err := m.process.Wait(); err != nil {
		m.Fatalf("the machine did not turn itself off: %v", err)
	}
}

// urlOf gives the address on this computer that leads to the machine's.
func (m *vm) urlOf(address string) string {
	forward := regexp.MustCompile(`HOST_FORWARD\]\s+\d+\s+127.0.0.1\s+(\d+)\s+` + address + `\s`)
	return "http://127.0.0.1:" + forward.FindStringSubmatch(m.monitor("info usernet"))[1]
}

// press types small letters, digits and a few signs, and waits so that no two keys come as one.
func (m *vm) press(keys string) {
	names := map[rune]string{'\n': "ret", '\x1b': "esc", '\b': "backspace", '.': "dot", '/': "slash"}
	for _, key := range keys {
		name, isSign := names[key]
		if !isSign {
			name = string(key)
		}
		m.monitor("sendkey " + name + " 10")
		time.Sleep(500 * time.Millisecond)
	}
}

const patience = 20 * time.Minute

func eventually(t *testing.T, what string, look func() (seen string, ok bool)) {
	t.Helper()
	for began := time.Now(); ; time.Sleep(time.Second) {
		seen, ok := look()
		if ok {
			t.Logf("%4.0f s  %s", time.Since(began).Seconds(), what)
			return
		}
		if time.Since(began) > patience {
			t.Fatalf("waited in vain for %s; saw:\n%s", what, seen)
		}
	}
}

// A line of /proc/net has the own address and port, the other end's, and the state: 0A listens, 07 takes datagrams.
var listener = regexp.MustCompile(`(?m)^\s*\d+: [0-9A-F]+:([0-9A-F]{4}) 0+:0000 (0A|07)`)

// listening gives all that the machine has listened on since it started.
func (m *vm) listening() map[string]bool {
	ports := map[string]bool{}
	for _, line := range listener.FindAllStringSubmatch(string(must(os.ReadFile(m.folder+"/ports"))), -1) {
		protocol := map[string]string{"0A": "tcp", "07": "udp"}[line[2]]
		ports[fmt.Sprint(protocol, " ", must(strconv.ParseInt(line[1], 16, 32)))] = true
	}
	return ports
}

// unpacked gives the system and the data disk of the .ova, as importing it would.
func unpacked(t *testing.T) (system, data string) {
	folder := t.TempDir()
	output("tar", "-C", folder, "-xf", built(t, *first, "*.ova"))
	output("qemu-img", "convert", "-O", "qcow2", folder+"/arbitru-data.vmdk", folder+"/data")
	return folder + "/arbitru-system.iso", folder + "/data"
}

// layer takes one of the compressed filesystems out of a system.
func layer(t *testing.T, system, name string) string {
	path := filepath.Join(t.TempDir(), name)
	check(exec.Command("xorriso", "-osirrox", "on", "-indev", system, "-extract", "/live/"+name, path).Run())
	return path
}
