package roster

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/i18n"
)

// A Network is the addresses from one to another.
type Network struct{ first, last netip.Addr }

const mostNetworks = 50

// ParseNetworks reads a list such as "10.0.1.0/24, 10.0.2.5-10.0.2.40, 2001:db8::7".
func ParseNetworks(text string) (all []Network, err error) {
	items := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	if len(items) > mostNetworks {
		return nil, i18n.Refuse(i18n.Invalid, "exam.many_networks", "most", mostNetworks)
	}
	for _, item := range items {
		n := parseNetwork(item)
		if !n.first.IsValid() || n.first.BitLen() != n.last.BitLen() || n.last.Less(n.first) {
			return nil, i18n.Refuse(i18n.Invalid, "exam.bad_network", "network", item[:min(len(item), 100)])
		}
		all = append(all, n)
	}
	return all, nil
}

// parseNetwork leaves invalid an end that it cannot read.
func parseNetwork(text string) Network {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return Network{prefix.Masked().Addr().Unmap(), lastIn(prefix).Unmap()}
	}
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	first, _ := netip.ParseAddr(from)
	last, _ := netip.ParseAddr(to)
	return Network{first.Unmap().WithZone(""), last.Unmap().WithZone("")}
}

func lastIn(prefix netip.Prefix) netip.Addr {
	bytes := prefix.Addr().AsSlice()
	for bit := prefix.Bits(); bit < 8*len(bytes); bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(bytes) // it has the length of an address
	return last
}

// Admits reports whether an exam can be taken from an address.
func (a *Assignment) Admits(address netip.Addr) bool {
	networks, err := ParseNetworks(a.Networks)
	within := func(n Network) bool { return !address.Less(n.first) && !n.last.Less(address) }
	return err == nil && (len(networks) == 0 || slices.ContainsFunc(networks, within))
}
