package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/throttle"
	"arbitru/judge"
)

// Config sets up a Pool. Exactly one of Listen and Cluster is set.
type Config struct {
	Listen  *net.TCPAddr
	Cluster *Cluster
	Store   *store.Store
	// Local makes the tests, and is what workers are compared with. With OwnSlots it takes jobs like any of them.
	Local    *judge.Local
	OwnSlots bool
	Version  string
	Logf     func(format string, args ...any)
}

// Pool is a judge made of workers. It is safe for concurrent use.
type Pool struct {
	Config
	lab lab
	// run is in the name of every consumer, so that a late ack from before a restart cannot hit a new job.
	run       string
	started   time.Time
	staff     *staff
	broker    *broker
	nats      *nats.Conn
	js        jetstream.JetStream
	jobs      jetstream.Stream
	shelf     *shelf
	reminding *throttle.Throttle

	mu      sync.Mutex
	queues  map[string]queue
	waiting map[string]*handedOut

	stop    context.CancelFunc
	working sync.WaitGroup
	closers []func()
}

// Open starts with an empty queue. Only one process at a time can have a database's workers.
func Open(ctx context.Context, config Config) (*Pool, error) {
	p := &Pool{
		Config: config, run: randomName(), reminding: throttle.New(1, time.Minute),
		queues: map[string]queue{}, waiting: map[string]*handedOut{},
	}
	ctx, p.stop = context.WithCancel(ctx)
	if err := p.open(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Pool) open(ctx context.Context) error {
	release, err := p.Store.Claim("workers")
	if err != nil {
		return err
	}
	p.closers = append(p.closers, release)
	own, errIdentity := identity(ctx, p.Store)
	key, errKey := nkeys.CreateUser()
	if err := errors.Join(errIdentity, errKey); err != nil {
		return err
	}
	self := profileOf(ctx, p.Local, p.Version)
	p.lab, p.staff = lab(own.Name), &staff{db: p.Store, logf: p.Logf, own: self, calibrating: recalibrating()}
	p.staff.own.Toolchains = maps.Clone(self.Toolchains)
	if p.staff.ownKey, err = key.PublicKey(); err != nil {
		return err
	}
	if err := p.staff.reload(ctx); err != nil {
		return err
	}
	if err := p.connect(ctx, own, key); err != nil {
		return err
	}
	if err := p.makeStreams(ctx); err != nil {
		return fmt.Errorf("set up JetStream: %w", err)
	}
	if err := p.listen(ctx); err != nil {
		return err
	}
	p.started = time.Now()
	p.working.Go(func() { p.keepHouse(ctx) })
	if p.OwnSlots {
		p.staff.greet(p.staff.ownKey, self)
		w := newWorker(p.Local, p.lab, key, self, func(string, ...any) {})
		p.working.Go(func() { _ = w.work(ctx, p.nats, p.nats) }) // it cannot be revoked
	}
	return nil
}

// ErrCluster marks a cluster that cannot be reached as it was named.
var ErrCluster = errors.New("cannot use the NATS cluster")

func (p *Pool) connect(ctx context.Context, own store.Lab, key nkeys.KeyPair) (err error) {
	var options []nats.Option
	if p.Cluster != nil {
		if options, err = p.Cluster.options(); err == nil {
			p.nats, err = nats.Connect(p.Cluster.URL, append(options, staying...)...)
		}
		if err != nil {
			return fmt.Errorf("%w: %w", ErrCluster, err)
		}
	} else {
		// The files lie beside the database, as the cache may be deleted at any time.
		p.broker = &broker{lab: p.lab, folder: p.Store.Path() + "-workers", ownKey: p.staff.ownKey}
		p.broker.invited = func(key string) bool {
			// A worker that is turned away gives up for good, so a server that is stopping must not do that.
			return p.staff.invited(context.WithoutCancel(ctx), key)
		}
		p.closers = append(p.closers, p.broker.stop)
		if err := p.broker.start(p.Listen, own); err != nil {
			return fmt.Errorf("start the workers' server: %w", err)
		}
		if options, err = asMember(key); err == nil {
			options = append(options, nats.InProcessServer(p.broker.Server))
			p.nats, err = nats.Connect("", slices.Concat(options, staying)...)
		}
		if err != nil {
			return err
		}
	}
	p.closers = append(p.closers, p.nats.Close)
	p.js, err = jetstream.New(p.nats)
	return err
}

// staying gives the options with which a connection notices a dead network within seconds, and keeps trying to
// reconnect.
var staying = []nats.Option{
	nats.MaxReconnects(-1), nats.ReconnectWait(500 * time.Millisecond),
	nats.ReconnectJitter(time.Second/2, time.Second/2),
	nats.PingInterval(3 * time.Second), nats.MaxPingsOutstanding(3), nats.Timeout(10 * time.Second),
	// Whatever fails shows as an error of the call that needed it.
	nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
}

func (p *Pool) makeStreams(ctx context.Context) (err error) {
	p.deleteStreams(ctx)
	p.closers = append(p.closers, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
		defer cancel()
		p.deleteStreams(ctx)
	})
	p.jobs, err = p.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: p.lab.jobs(), Subjects: []string{p.lab.subject("jobs.*")}, Retention: jetstream.WorkQueuePolicy,
	})
	if err != nil {
		return err
	}
	files, err := p.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: p.lab.files()})
	if err != nil {
		return err
	}
	p.shelf = &shelf{files: files, local: p.Local, bucket: p.lab.files(), users: map[string]int{}}
	p.shelf.stream, err = p.js.Stream(ctx, "OBJ_"+p.lab.files())
	return err
}

// deleteStreams ignores errors: there may be no streams, and any other failure shows when they are made again.
func (p *Pool) deleteStreams(ctx context.Context) {
	_ = p.js.DeleteStream(ctx, p.lab.jobs())
	_ = p.js.DeleteObjectStore(ctx, p.lab.files())
}

func (p *Pool) keepHouse(ctx context.Context) {
	var failure string
	for tick := time.Tick(heartbeat); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		err := errors.Join(p.staff.reload(ctx), p.staff.save(ctx), p.replaceLost(ctx))
		if p.broker != nil {
			p.broker.expel(p.staff.knows)
		}
		if err != nil && ctx.Err() == nil && failure != err.Error() {
			p.Logf("warning: the workers' queue: %v", err)
		}
		failure = fmt.Sprint(err)
	}
}

// Close leaves no file behind, here or in a cluster. Workers wait for the next start.
// Calls in progress must have returned.
func (p *Pool) Close() {
	p.stop()
	p.working.Wait()
	for _, closer := range slices.Backward(p.closers) {
		closer()
	}
}
