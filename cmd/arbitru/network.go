package main

import (
	"context"
	"errors"
	"net"
	"strconv"
	"strings"
	"syscall"
)

// withHost reads a bare port as one of this computer alone.
func withHost(address string) string {
	if _, err := strconv.Atoi(address); err == nil {
		return "127.0.0.1:" + address
	}
	return address
}

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(withHost(address)); err != nil {
		return nil, badInput("%s %q: write a port, such as :8080 or 127.0.0.1:8080", flag, address)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", withHost(address))
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, badInput("%s %s: another program is using that port; stop it, or choose another", flag, address)
	case errors.Is(err, syscall.EACCES):
		return nil, badInput("%s %s: only root may use that port; choose one above 1023", flag, address)
	case err != nil:
		return nil, badInput("%s %s: %w", flag, address, err)
	}
	return listener, nil
}

// linksTo leaves out the port that a browser assumes.
func linksTo(scheme string, at *net.TCPAddr) (links []string) {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[scheme]
	for _, address := range reachableAt(at) {
		links = append(links, scheme+"://"+strings.TrimSuffix(address, usualPort))
	}
	return links
}

// reachableAt lists what others would type to reach a listener: for one on all addresses,
// the IPv4 address of each working network.
func reachableAt(at *net.TCPAddr) (addresses []string) {
	if !at.IP.IsUnspecified() {
		return []string{at.String()}
	}
	interfaces, _ := net.Interfaces() // with none, this computer's own address is left
	for _, i := range interfaces {
		own, _ := i.Addrs()
		for _, address := range own {
			if network, ok := address.(*net.IPNet); ok && i.Flags&net.FlagRunning != 0 && network.IP.To4() != nil &&
				!network.IP.IsLoopback() {
				addresses = append(addresses, (&net.TCPAddr{IP: network.IP, Port: at.Port}).String())
			}
		}
	}
	if len(addresses) == 0 {
		return []string{withHost(strconv.Itoa(at.Port))}
	}
	return addresses
}
