package web

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// behindProxy leaves in RemoteAddr the visitor's address alone.
// It believes the X-Forwarded headers only from a trusted proxy.
func (s *Server) behindProxy(next http.Handler) http.Handler {
	trusted := func(address netip.Addr) bool {
		return slices.ContainsFunc(s.config.Proxies, func(p netip.Prefix) bool { return p.Contains(address) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, incoming *http.Request) {
		r := incoming.Clone(incoming.Context())
		peer, _ := netip.ParseAddrPort(r.RemoteAddr) // the server wrote it
		address, secure := peer.Addr().Unmap().WithZone(""), r.TLS != nil
		if trusted(address) {
			r.Host = cmp.Or(r.Header.Get("X-Forwarded-Host"), r.Host)
			secure = secure || r.Header.Get("X-Forwarded-Proto") == "https"
		}
		// Each proxy appends the address that it was reached from. Reading from the end, anything past the first
		// untrusted address may be forged.
		for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
			earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
			if err != nil || !trusted(address) {
				break
			}
			address = earlier.Unmap().WithZone("")
		}
		r.RemoteAddr = address.String()
		if address.Is6() {
			// One household has a whole /64.
			r.RemoteAddr = netip.PrefixFrom(address, 64).Masked().String()
		}
		r.Header.Del("X-Forwarded-Proto")
		if secure {
			r.Header.Set("X-Forwarded-Proto", "https")
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), addressKey{}, address)))
	})
}

type addressKey struct{}

// address is the visitor's whole address, where RemoteAddr may have only its network.
func (r *request) address() netip.Addr {
	address, _ := r.Context().Value(addressKey{}).(netip.Addr)
	return address
}

// secure reports whether the visitor came by HTTPS.
func (r *request) secure() bool { return r.Header.Get("X-Forwarded-Proto") == "https" }
