package store

import (
	"context"
	"errors"
	"time"
)

// Lab returns the name and the certificate by which invites know this database. If it has none yet, it stores fresh.
func (s *Store) Lab(ctx context.Context, fresh Lab) (lab Lab, err error) {
	err = s.Write(ctx, func(q *Queries) error {
		if err = q.AddLab(ctx, fresh.Name, fresh.Certificate, fresh.PrivateKey); err == nil {
			lab, err = q.OwnLab(ctx)
		}
		return err
	})
	return lab, err
}

// State is "revoked", "invited" (never seen), "away", "refused", "resting" or "ready".
func (w Worker) State() string {
	switch {
	case w.Revoked:
		return "revoked"
	case w.SeenAt.IsZero():
		return "invited"
	case time.Since(w.SeenAt.Time) > 10*time.Second:
		return "away"
	case len(w.Languages) == 0:
		return "refused"
	case w.Slots == 0:
		return "resting"
	default:
		return "ready"
	}
}

// The failures of changing workers.
var (
	ErrNoWorker    = errors.New("there is no such worker")
	ErrWorkerTaken = errors.New("there is already a worker of that name")
)

func (s *Store) changeWorker(ctx context.Context, ifNone error, change func(*Queries) (rows int64, err error)) error {
	return s.Write(ctx, func(q *Queries) error {
		if rows, err := change(q); err != nil || rows > 0 {
			return err
		}
		return ifNone
	})
}

// AddWorker records an invite. It may reuse the name of a revoked worker.
func (s *Store) AddWorker(ctx context.Context, name, publicKey string) error {
	return s.changeWorker(ctx, ErrWorkerTaken, func(q *Queries) (int64, error) {
		if err := q.ForgetRevokedWorker(ctx, name); err != nil {
			return 0, err
		}
		return q.InviteWorker(ctx, name, publicKey)
	})
}

// RevokeWorker ends an invite for good.
func (s *Store) RevokeWorker(ctx context.Context, name string) error {
	return s.changeWorker(ctx, ErrNoWorker, func(q *Queries) (int64, error) { return q.SetWorkerRevoked(ctx, name) })
}

// AllowWorker says whether a worker may judge in spite of its differences.
func (s *Store) AllowWorker(ctx context.Context, name string, allowed bool) error {
	return s.changeWorker(ctx, ErrNoWorker, func(q *Queries) (int64, error) {
		return q.SetWorkerAllowed(ctx, allowed, name)
	})
}

// SawWorkers keeps what a server knows of them, for other processes to show.
func (s *Store) SawWorkers(ctx context.Context, workers []Worker) error {
	return s.Write(ctx, func(q *Queries) error {
		for _, w := range workers {
			seen := SawWorkerParams{
				w.SeenAt, w.Host, w.Slots, w.Speed, w.Compilers, w.Languages, w.Differences, w.PublicKey,
			}
			if err := q.SawWorker(ctx, seen); err != nil {
				return err
			}
		}
		return nil
	})
}
