package main

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
)

// network is what the machine knows of its place in the lab.
type network struct {
	hasAdapter, hasCable bool
	addresses            []netip.Addr
	// domains are those that the network's DHCP server named.
	domains []string
	// fixed is the address that the teacher chose, if any.
	fixed netip.Addr
}

// These are given by a hypervisor to a machine that only its own computer can see.
var (
	virtualBoxNAT      = netip.MustParseAddr("10.0.2.15")
	virtualBoxHostOnly = netip.MustParsePrefix("192.168.56.0/24")
)

const hyperVDefaultSwitch = "mshome.net"

// adapters leaves out the loopback. With an error there are none, which the screen then says.
func adapters() []net.Interface {
	all, _ := net.Interfaces()
	return slices.DeleteFunc(all, func(i net.Interface) bool { return i.Flags&net.FlagLoopback != 0 })
}

func readNetwork(chosen settings) network {
	n := network{fixed: chosen.Address.Addr()}
	for _, adapter := range adapters() {
		n.hasAdapter = true
		if adapter.Flags&net.FlagRunning == 0 {
			continue
		}
		n.hasCable = true
		own, _ := adapter.Addrs() // an adapter that has just gone has none
		for _, address := range own {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() {
				n.addresses = append(n.addresses, prefix.Addr())
			}
		}
	}
	resolver, _ := os.ReadFile("/etc/resolv.conf") // it is missing until the network is up
	for line := range strings.Lines(string(resolver)) {
		if domains, found := strings.CutPrefix(line, "search "); found {
			n.domains = strings.Fields(domains)
		}
	}
	return n
}

// forPupils gives the addresses that the lab can reach, or else why there is none.
func (n network) forPupils() ([]netip.Addr, error) {
	reachable := slices.DeleteFunc(slices.Clone(n.addresses), func(address netip.Addr) bool {
		return address != n.fixed && (address == virtualBoxNAT || virtualBoxHostOnly.Contains(address))
	})
	switch {
	case !n.hasAdapter:
		return nil, i18n.Refuse(i18n.Failed, "machine.network.no_adapter")
	case !n.hasCable:
		return nil, i18n.Refuse(i18n.Failed, "machine.network.no_cable")
	case len(n.addresses) == 0 && n.fixed.IsValid():
		return nil, i18n.Refuse(i18n.Failed, "machine.network.address_taken", "address", n.fixed.String())
	case len(n.addresses) == 0:
		return nil, i18n.Refuse(i18n.Failed, "machine.network.no_address")
	case len(reachable) == 0:
		return nil, i18n.Refuse(i18n.Failed, "machine.network.virtualbox", "address", n.addresses[0].String())
	case len(n.addresses) == 1 && slices.Contains(n.domains, hyperVDefaultSwitch):
		return nil, i18n.Refuse(i18n.Failed, "machine.network.hyper_v", "address", n.addresses[0].String())
	default:
		return reachable, nil
	}
}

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
