package main

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
)

// parseAddress takes the usual network of 256 addresses unless another size is typed.
func parseAddress(typed string) (netip.Prefix, error) {
	if !strings.Contains(typed, "/") {
		typed += "/24"
	}
	prefix, err := netip.ParsePrefix(typed)
	if err != nil || !isHost(prefix, prefix.Addr()) {
		return netip.Prefix{}, i18n.Refuse(i18n.Invalid, "machine.address.bad")
	}
	return prefix, nil
}

func parseRouter(typed string, own netip.Prefix) (netip.Addr, error) {
	router, err := netip.ParseAddr(typed)
	if err != nil || !isHost(own, router) || router == own.Addr() {
		return netip.Addr{}, i18n.Refuse(i18n.Invalid, "machine.address.bad_router", "network", own.Masked().String())
	}
	return router, nil
}

// isHost reports whether a computer of that network can have the address. The first and the last are reserved.
func isHost(network netip.Prefix, address netip.Addr) bool {
	return address.Is4() && address.IsGlobalUnicast() && network.Contains(address.Prev()) &&
		network.Contains(address.Next())
}

// fixedNetworkFile comes before the system's own file, which asks DHCP on every adapter.
const fixedNetworkFile = "/run/systemd/network/10-fixed.network"

const fixedNetwork = `[Match]
Name=%s
[Network]
LinkLocalAddressing=no
IPv6AcceptRA=no
[Address]
Address=%s
DuplicateAddressDetection=ipv4
`

// applyAddress gives a fixed address to the first adapter, or takes it back.
func applyAddress(chosen settings) error {
	found := adapters()
	if !chosen.Address.IsValid() || len(found) == 0 {
		if err := os.Remove(fixedNetworkFile); errors.Is(err, os.ErrNotExist) {
			return nil
		}
		return run("networkctl", "reload")
	}
	text := fmt.Sprintf(fixedNetwork, found[0].Name, chosen.Address)
	if chosen.Router.IsValid() {
		text += fmt.Sprintf("[Network]\nGateway=%s\nDNS=%[1]s\n", chosen.Router)
	}
	if err := os.MkdirAll(filepath.Dir(fixedNetworkFile), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(fixedNetworkFile, []byte(text), 0o644); err != nil {
		return err
	}
	return run("networkctl", "reload")
}

// reclaimAddress asks again for a fixed address that another computer had. The network's service gives it up for good.
func (c *console) reclaimAddress(n network) {
	const between = 30 * time.Second
	if !n.fixed.IsValid() || !n.hasCable || len(n.addresses) > 0 {
		c.claimedAt = time.Now()
	} else if found := adapters(); len(found) > 0 && time.Since(c.claimedAt) > between {
		c.claimedAt = time.Now()
		_ = run("networkctl", "reconfigure", found[0].Name) // the screen goes on saying that the address is missing
	}
}
