package main

import (
	"net"
	"net/netip"
	"os"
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
	virtualBoxNAT      = netip.MustParsePrefix("10.0.2.0/24")
	virtualBoxHostOnly = netip.MustParsePrefix("192.168.56.0/24")
)

// Hyper-V's Default Switch names this domain. So does a Windows computer that shares its internet with a lab, but that
// always gives addresses of one network.
const hyperVDefaultSwitch = "mshome.net"

var sharedInternet = netip.MustParsePrefix("192.168.137.0/24")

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

func (n network) isBehindVirtualBox(address netip.Addr) bool {
	return address != n.fixed && (virtualBoxNAT.Contains(address) || virtualBoxHostOnly.Contains(address))
}

// forPupils gives the addresses that the lab can reach, or else why there is none.
func (n network) forPupils() ([]netip.Addr, error) {
	reachable := slices.DeleteFunc(slices.Clone(n.addresses), n.isBehindVirtualBox)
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
	case len(n.addresses) == 1 && slices.Contains(n.domains, hyperVDefaultSwitch) &&
		!sharedInternet.Contains(n.addresses[0]):
		return nil, i18n.Refuse(i18n.Failed, "machine.network.hyper_v", "address", n.addresses[0].String())
	default:
		return reachable, nil
	}
}

// isHidden reports whether a hypervisor stands between the machine and the lab.
func (n network) isHidden() bool {
	_, err := n.forPupils()
	return err != nil && len(n.addresses) > 0
}
