package main

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/judging/remote"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

func (a *app) workerCommand() *cobra.Command {
	return group("worker", "Let other computers judge for serve and grade",
		a.inviteCommand(), a.joinCommand(), a.listWorkersCommand(), a.allowCommand(), a.revokeCommand())
}

type inviteOptions struct {
	server, out string
	cluster     clusterOptions
}

func (a *app) inviteCommand() *cobra.Command {
	var o inviteOptions
	command := &cobra.Command{
		Use:   "invite NAME --server HOST:PORT --out FILE",
		Short: "Write the file that one other computer needs to join",
		Long: `Invite writes a worker's own key, and how to find and recognise this server.
Whoever has the file can read tests and give verdicts.`,
		Example: `  arbitru worker invite pc01 --server 192.168.1.10:4222 --out pc01.invite
  arbitru worker invite pc01 --server tls://nats.example.org:4222 --nats-creds pc01.creds --out pc01.invite`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error { return a.invite(c.Context(), args[0], o) },
	}
	command.Flags().StringVar(&o.server, "server", "",
		"where the worker finds this computer, as `HOST:PORT`; or the URL of a NATS cluster")
	command.Flags().StringVar(&o.out, "out", "", "the new `FILE` to write")
	o.cluster.flags(command)
	_ = command.MarkFlagRequired("server")
	_ = command.MarkFlagRequired("out")
	return command
}

var workerName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)

func (o inviteOptions) check(name string) (*remote.Cluster, error) {
	if !workerName.MatchString(name) || utf8.RuneCountInString(name) > 60 {
		return nil, badInput("the name %.70q must be 1 to 60 letters, digits, dots and dashes, like pc01", name)
	}
	if strings.Contains(o.server, "://") {
		o.cluster.url = o.server
	} else if host, port, err := net.SplitHostPort(o.server); err != nil || host == "" ||
		net.ParseIP(host).IsUnspecified() || !isPort(port) {
		return nil, badInput("--server %q: write this computer's address as others see it, "+
			"and the port of --worker-listen, like 192.168.1.10:4222", o.server)
	}
	return o.cluster.read()
}

func isPort(text string) bool {
	port, err := strconv.ParseUint(text, 10, 16)
	return err == nil && port > 0
}

func (a *app) invite(ctx context.Context, name string, o inviteOptions) error {
	cluster, err := o.check(name)
	if err != nil {
		return err
	}
	db, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	invite, key, err := remote.NewInvite(ctx, db, name, o.server, cluster)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(o.out, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return cannotWrite(o.out, err)
	}
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	if err = cannotWrite(o.out, errors.Join(encoder.Encode(invite), file.Close())); err == nil {
		err = db.AddWorker(ctx, name, key)
	}
	if errors.Is(err, store.ErrWorkerTaken) {
		err = badInput("%s already has an invite; choose another name, or first run: arbitru worker revoke %[1]s", name)
	}
	if err != nil {
		os.Remove(o.out)
		return err
	}
	a.Logf("Wrote %s. Keep it from pupils, take it to the other computer, and run there: arbitru worker join %[1]s\n",
		o.out)
	return nil
}

func (a *app) joinCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "join FILE",
		Short:   "Judge for the server that an invite names, until stopped",
		Example: `  arbitru worker join pc01.invite --jobs 2`,
		Args:    wants,
		RunE:    func(c *cobra.Command, args []string) error { return a.join(c.Context(), args[0]) },
	}
	a.jobsFlag(command)
	return command
}

func (a *app) join(ctx context.Context, path string) error {
	data, err := readFile(path, units.MiB)
	if err != nil {
		return err
	}
	invite, err := remote.ParseInvite(data)
	if err != nil {
		return badInput("%s: %w", path, err)
	}
	local, err := a.openJudge()
	if err != nil {
		return err
	}
	if err = remote.Join(ctx, invite, local, version, a.logLine); errors.Is(err, remote.ErrUninvited) {
		return badInput("%s: %w", path, err)
	}
	return err
}

func (a *app) changeWorker(ctx context.Context, name string, change func(*store.Store) error) error {
	db, err := a.openStore(ctx)
	if err == nil {
		err = change(db)
	}
	if errors.Is(err, store.ErrNoWorker) {
		return badInput("there is no worker %q; see \"arbitru worker list\"", name)
	}
	return err
}

func (a *app) revokeCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "revoke NAME",
		Short:   "End a worker's invite, at once and for good",
		Example: `  arbitru worker revoke pc01`,
		Args:    wants,
		RunE: func(c *cobra.Command, args []string) error {
			return a.changeWorker(c.Context(), args[0], func(db *store.Store) error {
				return db.RevokeWorker(c.Context(), args[0])
			})
		},
	}
}

func (a *app) allowCommand() *cobra.Command {
	var undo bool
	command := &cobra.Command{
		Use:     "allow NAME",
		Short:   "Let a worker judge although its speed or compilers differ from the server's",
		Example: `  arbitru worker allow pc01`,
		Args:    wants,
		RunE: func(c *cobra.Command, args []string) error {
			return a.changeWorker(c.Context(), args[0], func(db *store.Store) error {
				return db.AllowWorker(c.Context(), args[0], !undo)
			})
		},
	}
	command.Flags().BoolVar(&undo, "undo", false, "refuse it again where it differs")
	return command
}
