package main

import (
	"bytes"
	"cmp"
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
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/web"
)

type serveOptions struct {
	problems                 []string
	listen, certificate, key string
	publicURL                string
	proxies                  []string
	pool                     poolOptions
	backups                  int
	json                     bool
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
	o.backups = usualBackups
	command.Flags().Var(parsed[int]{&o.backups, parseBackups, strconv.Itoa}, "backups",
		"keep `N` nightly backups beside the database; 0 makes none")
	jsonFlag(command, &o.json)
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	a.poolFlags(command, &o.pool)
	return command
}

const usualBackups, mostBackups = 7, 365

func parseBackups(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 || count > mostBackups {
		return 0, fmt.Errorf("write a whole number from 0 to %d", mostBackups)
	}
	return count, nil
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
		config.Addresses = func() []string { return []string{origin} }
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
	at := listener.Addr().(*net.TCPAddr)
	if o.publicURL == "" {
		config.Addresses = func() []string { return linksTo(scheme, at) }
	}
	v := &serving{app: a, options: o, config: config, at: at, scheme: scheme, relay: newRelay()}
	return run(ctx, v.relay, listener, func(ctx context.Context) error { return v.runSchools(ctx, served) })
}

// grace is how long requests may go on once their school has stopped.
const grace = 2 * time.Second

// run serves the pages while work goes on, until ctx ends, which is no failure.
func run(ctx context.Context, site http.Handler, listener net.Listener, work func(context.Context) error) error {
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
		failure := work(ctx)
		ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
		defer cancel()
		_ = server.Shutdown(ending) // Close ends whatever is left
		return cmp.Or(failure, server.Close())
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
