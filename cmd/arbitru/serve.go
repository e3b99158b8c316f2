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
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/web"
)

type serveOptions struct {
	problems                 []string
	listen, certificate, key string
	pool                     poolOptions
}

func (a *app) serveCommand() *cobra.Command {
	var o serveOptions
	command := &cobra.Command{
		Use:   "serve --problem PROBLEM...",
		Short: "Run a class or a contest that pupils reach with a browser",
		Long: `Serve turns this computer into the judge for a lab. Its first start prints a link that makes the teacher's
account; the pupils, the times and the rest are set in the browser. Ctrl-C stops it, and loses nothing.`,
		Example: `  arbitru serve --problem gondola --problem split
  arbitru serve --problem ./sums --listen :8080`,
		Args: wants,
		RunE: func(c *cobra.Command, _ []string) error { return a.serve(c.Context(), o) },
	}
	problemsFlag(command, &o.problems)
	command.Flags().StringVar(&o.listen, "listen", "127.0.0.1:8080", "the `ADDRESS` to listen on; :8080 lets other computers in")
	command.Flags().StringVar(&o.certificate, "tls-cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	command.Flags().StringVar(&o.key, "tls-key", "", "the certificate's private key, a PEM `FILE`")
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
	return tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}), "https", nil
}

func (a *app) serve(ctx context.Context, o serveOptions) error {
	served, err := a.openProblems(o.problems)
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
	c, err := school.Open(ctx, grader, served, a.logLine)
	if err != nil {
		return err
	}
	addresses := reachableAt(listener.Addr().(*net.TCPAddr))
	for i, address := range addresses {
		addresses[i] = scheme + "://" + address
	}
	site, err := web.New(ctx, c, grader.Store, addresses, a.logLine)
	if err != nil {
		return err
	}
	site.Cache, _ = cachePath() // the judge is open, so there is one
	if err := a.announce(ctx, c, listener, addresses, site.SetupPath); err != nil {
		return err
	}
	return run(ctx, c, site, listener)
}

func (a *app) logLine(format string, args ...any) { a.Logf(format+"\n", args...) }

func (a *app) announce(ctx context.Context, c *school.Contest, listener net.Listener, addresses []string, setupPath string) error {
	for _, address := range addresses {
		a.Printf("Pupils open %s\n", address)
	}
	if at := listener.Addr().(*net.TCPAddr); at.IP.IsLoopback() {
		a.Logf("Only this computer can reach it. For a lab, add --listen :%d\n", at.Port)
	}
	if setupPath != "" {
		a.Printf("Make the teacher's account, once, at %s%s\n", addresses[0], setupPath)
	}
	view, err := c.View(ctx, store.Account{Teacher: true})
	if err != nil {
		return err
	}
	health, err := view.Health(ctx)
	settings := addresses[0] + "/teacher"
	for _, h := range health {
		if view.Hides(h.Name) {
			a.Logf("%s is hidden from pupils; show it at %s\n", h.Name, settings)
		}
		if h.Outdated > 0 {
			a.Logf("%s has changed since it judged %s; rejudge at %s\n", h.Name, counted(h.Outdated, "submission"), settings)
		}
	}
	if view.Ended() {
		a.Logf("The contest ended at %s; set new times at %s\n", view.End.Format("2006-01-02 15:04"), settings)
	}
	return err
}

// run serves and judges until ctx ends, which is no failure.
func run(ctx context.Context, c *school.Contest, site http.Handler, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler: site, MaxHeaderBytes: 64 << 10, BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 10 * time.Minute, IdleTimeout: 2 * time.Minute,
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
