package main

import (
	"errors"
	"net/netip"
	"os"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

// choose does what a key of the first screen stands for.
func (c *console) choose(key byte) {
	action := c.actions()[key]
	if action == nil {
		return
	}
	if err := action(); err != nil && !errors.Is(err, errLeft) {
		c.tell(say(fault, i18n.Text("machine.failed")), say(plain, message.TextOf(err)))
	}
}

func (c *console) actions() map[byte]func() error {
	switch {
	case c.started:
		return map[byte]func() error{
			'1': c.changeAddress, '2': c.changeZone, '3': c.resetPassword, '4': c.goBack, '5': c.startAfresh,
			'0': c.turnOff,
		}
	case isDamage(c.diskFault):
		return map[byte]func() error{'4': c.repair, '0': c.turnOff}
	default:
		return map[byte]func() error{'0': c.turnOff}
	}
}

func (c *console) changeAddress() error {
	title := say(heading, i18n.Text("machine.address.title"))
	question := []paragraph{title, say(plain, i18n.Text("machine.address.ask"))}
	if readNetwork(c.settings).isHidden() {
		question = append(question, say(fault, i18n.Text("machine.address.no_help")))
	}
	chosen := c.settings
	chosen.Address, chosen.Router = netip.Prefix{}, netip.Addr{}
	err := c.ask(func(reply string) (err error) {
		if reply != "0" {
			chosen.Address, err = parseAddress(reply)
		}
		return err
	}, question...)
	if err == nil && chosen.Address.IsValid() {
		err = c.ask(func(reply string) (err error) {
			if reply != "" {
				chosen.Router, err = parseRouter(reply, chosen.Address)
			}
			return err
		}, title, say(plain, i18n.Text("machine.address.ask_router")))
	}
	if err != nil {
		return err
	}
	if err := c.keep(chosen); err != nil {
		return err
	}
	return applyAddress(chosen)
}

func (c *console) changeZone() error {
	table, err := os.ReadFile(zoneFolder + "zone.tab")
	if err != nil {
		return err
	}
	chosen := c.settings
	err = c.ask(func(reply string) (err error) {
		chosen.Zone, err = findZone(reply, string(table))
		return err
	}, say(heading, i18n.Text("machine.zone.title")), say(plain, i18n.Text("machine.zone.ask")))
	if err != nil {
		return err
	}
	if err := c.keep(chosen); err != nil {
		return err
	}
	if err := applyZone(chosen.Zone); err != nil {
		return err
	}
	c.draw(say(heading, i18n.Text("machine.server.starting")))
	return controlServer("restart")
}

func (c *console) keep(chosen settings) error {
	err := chosen.save()
	if err == nil {
		c.settings = chosen
	}
	return err
}

func (c *console) turnOff() error {
	if err := c.confirm(say(heading, i18n.Text("machine.off.ask"))); err != nil {
		return err
	}
	return run("systemctl", "poweroff")
}
