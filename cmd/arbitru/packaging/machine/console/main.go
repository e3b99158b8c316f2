// Console is all that a teacher sees of the ready machine. It prepares the data disk, starts the server, shows how to
// reach it or why that cannot be done, and offers what would otherwise need a command. It runs only on that machine.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging/meters"
)

// marker is on the kernel's command line only in the ready machine. Elsewhere no disk may be formatted.
const marker = "arbitru.machine"

const pace = 2 * time.Second

// A console holds what the screen tells of.
type console struct {
	*keyboard
	title string
	// slowness is how many times slower than the reference this processor is.
	slowness float64
	settings settings
	// started is set once the data disk is in use. Until then, diskFault says what is wrong with it.
	started   bool
	diskFault error
	// claimedAt is when the fixed address was last asked for.
	claimedAt time.Time
	// drawn is what the screen shows, so that it does not flicker.
	drawn string
}

func main() {
	if err := runConsole(); err != nil {
		fmt.Fprintln(os.Stderr, "console:", err)
		os.Exit(1)
	}
}

func runConsole() error {
	line, err := os.ReadFile("/proc/cmdline")
	if err != nil || !slices.Contains(strings.Fields(string(line)), marker) {
		return fmt.Errorf("this is not the ready machine: the kernel was not started with %s", marker)
	}
	keys, err := openKeyboard()
	if err != nil {
		return err
	}
	title, err := systemTitle()
	if err != nil {
		return err
	}
	c := &console{keyboard: keys, title: title, slowness: float64(meters.Calibrate()) / float64(meters.Reference)}
	c.draw(say(heading, i18n.Text("machine.disk.checking")))
	for {
		if !c.started && !isDamage(c.diskFault) {
			c.diskFault = c.start()
			c.started = c.diskFault == nil
		}
		now := c.look()
		c.draw(now.paragraphs()...)
		c.reclaimAddress(now.network)
		if key, pressed := c.next(pace); pressed {
			c.choose(key)
		}
	}
}

// systemTitle has the day of the build too, which says how old Debian's security updates are.
func systemTitle() (string, error) {
	version, err := output("arbitru", "--version")
	if err != nil {
		return "", err
	}
	own, err := os.Stat("/proc/self/exe")
	if err != nil {
		return "", err
	}
	name := strings.Replace(strings.TrimSpace(version), " version", "", 1)
	return name + ", " + own.ModTime().UTC().Format(time.DateOnly), nil
}

// start may be repeated, as it is when the console itself starts again.
func (c *console) start() (err error) {
	if err := mountData(); err != nil {
		return err
	}
	if c.settings, err = readSettings(); err != nil {
		return err
	}
	// The school keeps its first zone, whichever a later system was built with.
	if c.settings.Zone == "" {
		if err := c.keep(settings{Zone: zoneName()}); err != nil {
			return err
		}
	}
	if err := applyZone(c.settings.Zone); err != nil {
		return err
	}
	if err := applyAddress(c.settings); err != nil {
		return err
	}
	return controlServer("start")
}

func (c *console) look() status {
	s := status{
		diskFault: c.diskFault, network: readNetwork(c.settings), clock: readClock(), slowness: c.slowness,
	}
	if c.started {
		s.server = readServer()
	}
	return s
}
