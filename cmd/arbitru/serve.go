package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/web"
)

type serveOptions struct {
	problems                 []string
	listen, certificate, key string
	publicURL                string
	proxies                  []string
	pool                     poolOptions
}

func (a *app) serveCommand() *cobra.Command {
	var o serveOptions
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the classes, assignments and contests that pupils reach with a browser",
		Long: `Serve turns this computer into the judge of a school. Its first start prints a link that makes the
teacher's account; classes, problems and assignments are set in the browser.
Ctrl-C stops it, and loses nothing. With --problem it also runs a contest on those problems.`,
		Example: `  arbitru serve --listen :8080
  arbitru serve --problem gondola --problem ./sums
  arbitru serve --trust-proxy 127.0.0.1 --public-url https://judge.example.org`,
		Args: wants,
		RunE: func(c *cobra.Command, _ []string) error { return a.serve(c.Context(), o) },
	}
	problemsFlag(command, &o.problems)
	command.Flags().StringVar(&o.listen, "listen", "127.0.0.1:8080",
		"the `ADDRESS` to listen on; :8080 lets other computers in")
	command.Flags().StringVar(&o.certificate, "tls-cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	command.Flags().StringVar(&o.key, "tls-key", "", "the certificate's private key, a PEM `FILE`")
	command.Flags().StringArrayVar(&o.proxies, "trust-proxy", nil,
		"believe the X-Forwarded headers from this `ADDRESS` or network, such as 127.0.0.1; may be repeated")
	command.Flags().StringVar(&o.publicURL, "public-url", "", "the `URL` that pupils type, if a proxy stands in front")
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	a.poolFlags(command, &o.pool)
	return command
}

func (o serveOptions) open(ctx context.Context) (listener net.Listener, scheme string, err error) {
	var certificate tls.Certificate
	if o.certificate != "" {
		if certificate, err = tls.LoadX509KeyPair(o.certificate, o.key); err != nil {
			return nil, "", badInput("--tls-cert and --tls-key: %w", err)
		}
	}
	if listener, err = listen(ctx, "--listen", o.listen); err != nil || o.certificate == "" {
		return listener, "http", err
	}
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	return tls.NewListener(listener, config), "https", nil
}

// config leaves the addresses to the listener, unless --public-url gives one.
func (o serveOptions) config() (config web.Config, err error) {
	for _, text := range o.proxies {
		network, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return config, badInput("--trust-proxy %q: write an address or a network, like 127.0.0.1 or 10.0.0.0/8",
				text)
		}
		config.Proxies = append(config.Proxies, network)
	}
	if origin := strings.TrimSuffix(o.publicURL, "/"); origin != "" {
		u, err := url.Parse(origin)
		if err != nil || u.Host == "" || origin != "https://"+u.Host && origin != "http://"+u.Host {
			return config, badInput("--public-url %q: write it like https://judge.example.org, with no path",
				o.publicURL)
		}
		config.Addresses = []string{origin}
	}
	config.Cache, err = cachePath()
	return config, err
}

func (a *app) serve(ctx context.Context, o serveOptions) error {
	config, err := o.config()
	if err != nil {
		return err
	}
	served, err := a.findProblems(ctx, o.problems)
	if err != nil {
		return err
	}
	listener, scheme, err := o.open(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	grader, err := a.openGrader(ctx, o.pool)
	if err != nil {
		return err
	}
	release, err := grader.Store.Claim("serve")
	if err != nil {
		return err
	}
	defer release()
	s, err := school.Open(ctx, grader, served, a.logLine)
	if err != nil {
		return err
	}
	at := listener.Addr().(*net.TCPAddr)
	if o.publicURL == "" {
		for _, address := range reachableAt(at) {
			config.Addresses = append(config.Addresses, scheme+"://"+address)
		}
	}
	site, err := web.New(ctx, s, config)
	if err != nil {
		return err
	}
	defer site.Close()
	for _, address := range config.Addresses {
		a.Printf("Pupils open %s\n", address)
	}
	if o.publicURL != "" {
		a.Logf("The proxy should pass requests to %s://%s\n", scheme, at)
	} else if at.IP.IsLoopback() {
		a.Logf("Only this computer can reach it. For a lab, add --listen :%d\n", at.Port)
	}
	if site.SetupPath != "" {
		a.Printf("Make the teacher's account, once, at %s%s\n", config.Addresses[0], site.SetupPath)
	}
	if err := a.announceContest(ctx, s, config.Addresses[0]+"/teacher"); err != nil {
		return err
	}
	return run(ctx, s, site, listener)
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

// run serves and judges until ctx ends, which is no failure.
func run(ctx context.Context, c *school.School, site http.Handler, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler: site, MaxHeaderBytes: 64 << 10, BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute,
		WriteTimeout: 10 * time.Minute, IdleTimeout: 2 * time.Minute,
		ErrorLog: log.New(quietOnHandshakes{os.Stderr}, "warning: ", 0),
	}
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return fmt.Errorf("serve the pages: %w", err)
		}
		return nil
	})
	group.Go(func() error {
		c.Run(ctx)
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = server.Shutdown(grace) // Close ends whatever is left
		return server.Close()
	})
	return group.Wait()
}

// Each browser that doubts a self-made certificate fails a handshake, which is no news to the teacher.
type quietOnHandshakes struct{ io.Writer }

func (q quietOnHandshakes) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("TLS handshake error")) {
		return len(line), nil
	}
	return q.Writer.Write(line)
}
