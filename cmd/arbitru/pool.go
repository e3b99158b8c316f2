package main

import (
	"context"
	"errors"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/judging/remote"
	"arbitru/problems/units"
)

type clusterOptions struct{ url, authority, credentials string }

func (o *clusterOptions) flags(command *cobra.Command) {
	command.Flags().StringVar(&o.authority, "nats-ca", "",
		"a PEM `FILE` with the certificate that vouches for a NATS cluster")
	command.Flags().StringVar(&o.credentials, "nats-creds", "", "a .creds `FILE` for a NATS cluster")
}

// read returns the cluster that the flags name, or nil if they name none.
func (o clusterOptions) read() (*remote.Cluster, error) {
	if o.url == "" {
		if o.authority != "" || o.credentials != "" {
			return nil, badInput("--nats-ca and --nats-creds are for a NATS cluster; " +
				"give its URL, like tls://nats.example.org:4222")
		}
		return nil, nil
	}
	cluster := &remote.Cluster{URL: o.url}
	for into, path := range map[*string]string{&cluster.Authority: o.authority, &cluster.Credentials: o.credentials} {
		if path == "" {
			continue
		}
		data, err := readFile(path, units.MiB/2)
		if err != nil {
			return nil, err
		}
		*into = string(data)
	}
	return cluster, nil
}

// poolOptions say which other computers judge. With none, no broker is started.
type poolOptions struct {
	listen  string
	cluster clusterOptions
	// onlyWorkers is --jobs 0.
	onlyWorkers bool
}

func (a *app) poolFlags(command *cobra.Command, o *poolOptions) {
	command.Flags().StringVar(&o.listen, "worker-listen", "",
		"let invited workers join at this `ADDRESS`, such as :4222")
	command.Flags().StringVar(&o.cluster.url, "nats", "", "meet the workers in the NATS cluster at this `URL` instead")
	o.cluster.flags(command)
	command.MarkFlagsMutuallyExclusive("worker-listen", "nats")
	count := counting(&a.jobs, mostJobs)
	atLeastOne := count.parse
	count.parse = func(text string) (int, error) {
		if o.onlyWorkers = text == "0"; o.onlyWorkers {
			return 0, nil
		}
		return atLeastOne(text)
	}
	command.Flags().Var(count, "jobs",
		"run `N` programs at once here; 0 leaves all judging to workers (default: one for each CPU)")
}

func (a *app) openGrader(ctx context.Context, o poolOptions) (grader judging.Judge, err error) {
	config := remote.Config{OwnSlots: !o.onlyWorkers, Version: version, Logf: a.logLine}
	if config.Cluster, err = o.cluster.read(); err != nil {
		return grader, err
	}
	if o.listen != "" {
		// NATS cannot be given a listener, and would not say why it cannot have the port. So the port is tried here
		// first.
		trial, err := listen(ctx, "--worker-listen", o.listen)
		if err != nil {
			return grader, err
		}
		config.Listen = trial.Addr().(*net.TCPAddr)
		trial.Close()
	}
	alone := config.Listen == nil && config.Cluster == nil
	if alone && o.onlyWorkers {
		return grader, badInput("--jobs 0 leaves all judging to workers; add --worker-listen ADDRESS")
	}
	if config.Local, err = a.openJudge(); err != nil {
		return grader, err
	}
	if config.Store, err = a.openStore(ctx); err != nil {
		return grader, err
	}
	grader = judging.Judge{Engine: config.Local, Local: config.Local, Store: config.Store, Status: a.Statusf}
	if alone {
		return grader, nil
	}
	pool, err := remote.Open(ctx, config)
	if errors.Is(err, remote.ErrCluster) {
		return grader, badInput("%w", err)
	} else if err != nil {
		return grader, err
	}
	a.closers, grader.Engine = append(a.closers, pool.Close), pool
	if config.Listen != nil {
		a.Logf("Workers join at %s\n", strings.Join(reachableAt(config.Listen), " or "))
	}
	return grader, nil
}
