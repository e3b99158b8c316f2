package main

import (
	"context"
	"net"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/web"
)

// serving is what stays the same when a backup takes the school's place.
type serving struct {
	*app
	options serveOptions
	config  web.Config
	at      *net.TCPAddr
	scheme  string
	relay   *relay
}

// runSchools starts again whenever the first page is sent a backup.
func (v *serving) runSchools(ctx context.Context, served []bank.Problem) error {
	for {
		refill, err := v.runSchool(ctx, served)
		if refill == nil {
			return err
		}
		v.install(ctx, refill)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // being stopped is no failure
		}
		if served, err = v.findProblems(ctx, v.options.problems); err != nil {
			return err
		}
	}
}

// runSchool serves the database until ctx ends, or until it returns a backup that is to take its place.
func (v *serving) runSchool(ctx context.Context, served []bank.Problem) (*web.Refill, error) {
	grader, err := v.openGrader(ctx, v.options.pool)
	if err != nil {
		return nil, err
	}
	release, err := grader.Store.Claim("serve")
	if err != nil {
		return nil, err
	}
	defer release()
	life, end := context.WithCancel(ctx)
	defer end()
	s, err := school.Open(life, grader, served, v.logLine)
	if err != nil {
		return nil, err
	}
	s.KeptBackups = v.options.backups
	sent := make(chan *web.Refill, 1)
	v.config.Replace = func(refill *web.Refill) {
		v.relay.hold()
		sent <- refill
		end()
	}
	site, err := web.New(life, s, v.config)
	if err != nil {
		return nil, err
	}
	defer site.Close()
	v.announceAddresses(site)
	if err := v.announceContest(life, s, v.config.Addresses()[0]+"/teacher"); err != nil {
		return nil, err
	}
	v.relay.open(site)
	s.Run(life)
	select {
	case refill := <-sent:
		v.relay.drain(ctx, grace)
		return refill, nil
	default:
		return nil, nil
	}
}

// install leaves a failure for the next site to show, as the database is then as it was.
func (v *serving) install(ctx context.Context, refill *web.Refill) {
	defer refill.Discard()
	v.close()
	kept, err := refill.Install(ctx)
	refill.Err, v.config.Refill = err, refill
	if err != nil {
		v.Logf("warning: %v\n", err)
		return
	}
	v.Logf("Restored the backup %q from the browser, and kept what was there as %s\n",
		refill.Name, strings.Join(kept, " and "))
}

func (v *serving) announceAddresses(site *web.Server) {
	addresses := v.config.Addresses()
	if v.options.json {
		v.JSON(struct {
			Addresses []string `json:"addresses"`
			SetupCode string   `json:"setup_code"`
		}{addresses, site.SetupCode})
		return
	}
	for _, address := range addresses {
		v.Printf("Pupils open %s\n", address)
	}
	if v.options.publicURL != "" {
		v.Logf("The proxy should pass requests to %s://%s\n", v.scheme, v.at)
	} else if v.at.IP.IsLoopback() {
		v.Logf("Only this computer can reach it. For a lab, add --listen :%d\n", v.at.Port)
	}
	if site.SetupCode != "" {
		v.Printf("Make the teacher's account, once, at %s%s\n", addresses[0], web.SetupPath(site.SetupCode))
	}
}

func (a *app) logLine(format string, args ...any) { a.Logf(format+"\n", args...) }

// announceContest tells of what an earlier start left that the teacher may not expect.
func (a *app) announceContest(ctx context.Context, s *school.School, settings string) error {
	r, err := s.Read(ctx)
	if err != nil || !s.ServesContest() {
		return err
	}
	health, err := s.Health(ctx, r.Contest)
	for _, h := range health {
		if h.Hidden && !h.Unserved {
			a.Logf("%s is hidden from pupils; show it at %s\n", h.Name, settings)
		}
		if h.Outdated > 0 {
			a.Logf("%s has changed since it judged %s; rejudge at %s\n", h.Name, counted(h.Outdated, "submission"),
				settings)
		}
	}
	if r.Contest.Ended(time.Now()) {
		a.Logf("The contest ended at %s; set new times at %s\n", r.Contest.End(0).Format(toTheMinute), settings)
	}
	return err
}
