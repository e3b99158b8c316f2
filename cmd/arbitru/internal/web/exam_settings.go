package web

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// postedExam reads the form's part for an exam. The problems must have been read.
func postedExam(r *request, settings *school.Settings) {
	form := r.PostForm
	// The field test_shown says that the form has already unticked these two, so the teacher has since chosen them.
	if form.Has("test") && !settings.Test && form.Get("test_shown") == "" {
		settings.Explains, settings.Scoreboard = false, false
	}
	settings.Test, settings.Networks = form.Has("test"), strings.Join(strings.Fields(form.Get("networks")), " ")
	for i := range settings.Problems {
		p := &settings.Problems[i]
		p.InRows = 0
		for row := 1; row <= school.MostRows; row++ {
			if slices.Contains(form[fmt.Sprint("row-", row)], bank.FullName(*p)) {
				p.InRows = p.InRows.With(row)
			}
		}
	}
}

// RowChoices lists the rows that the form offers.
func (f settingsForm) RowChoices() (rows []int) {
	const usual = 4
	for row := range max(usual, roster.RowCount(f.Problems)) {
		rows = append(rows, row+1)
	}
	return rows
}

// ownNetwork guesses the lab's network from the teacher's address. A teacher who sits at the server has none that
// helps, so the server's own addresses are taken. It may be empty.
func (s *Server) ownNetwork(r *request) string {
	if !r.address().IsLoopback() {
		return networkAround(r.address())
	}
	var networks []string
	for _, typed := range s.config.Addresses() {
		link, err := url.Parse(typed)
		if err != nil {
			continue
		}
		if address, err := netip.ParseAddr(link.Hostname()); err == nil && !address.IsLoopback() {
			networks = append(networks, networkAround(address))
		}
	}
	return strings.Join(networks, ", ")
}

// networkAround gives a public IPv4 address alone, since that is a whole school's router.
func networkAround(address netip.Addr) string {
	switch {
	case address.Is6():
		return netip.PrefixFrom(address, 64).Masked().String()
	case address.IsPrivate():
		return netip.PrefixFrom(address, 24).Masked().String()
	default:
		return address.String()
	}
}
