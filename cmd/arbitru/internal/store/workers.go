package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Lab is what invites know a database by.
type Lab struct{ Name, Certificate, PrivateKey string }

// Lab returns the database's own, which is fresh if it had none.
func (s *Store) Lab(ctx context.Context, fresh Lab) (lab Lab, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "INSERT INTO lab VALUES (1, ?, ?, ?) ON CONFLICT DO NOTHING", fresh.Name, fresh.Certificate, fresh.PrivateKey); err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, "SELECT name, certificate, private_key FROM lab").Scan(&lab.Name, &lab.Certificate, &lab.PrivateKey)
	})
	return lab, err
}

// Worker is an invited computer.
type Worker struct {
	Name, PublicKey string
	// Allowed lets it judge in spite of its differences.
	Revoked, Allowed bool

	// The rest is what a server last saw of it. Speed is 1 for the server's own.
	SeenAt time.Time
	Host   string
	Slots  int
	Speed  float64
	// Languages are the ids that it may judge; Differences, how it differs from the server.
	Compilers, Languages, Differences []string
}

// State is "revoked", "invited" (never seen), "away", "refused", "resting" or "ready".
func (w Worker) State() string {
	switch {
	case w.Revoked:
		return "revoked"
	case w.SeenAt.IsZero():
		return "invited"
	case time.Since(w.SeenAt) > 10*time.Second:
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

// Workers lists all by name.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	return collect(ctx, s, func(w *Worker) []any {
		return []any{&w.Name, &w.PublicKey, &w.Revoked, &w.Allowed, moment{&w.SeenAt}, &w.Host, &w.Slots, &w.Speed, list{&w.Compilers}, list{&w.Languages}, list{&w.Differences}}
	}, "SELECT name, public_key, revoked, allowed, seen_at, host, slots, speed, compilers, languages, differences FROM workers ORDER BY name")
}

// AddWorker may take the name of a revoked one.
func (s *Store) AddWorker(ctx context.Context, name, publicKey string) error {
	return s.changeOne(ctx, ErrWorkerTaken, `
		INSERT OR REPLACE INTO workers (name, public_key) SELECT ?1, ?2
		WHERE NOT EXISTS (SELECT 1 FROM workers WHERE name = ?1 AND NOT revoked)`, name, publicKey)
}

// RevokeWorker ends an invite for good.
func (s *Store) RevokeWorker(ctx context.Context, name string) error {
	return s.changeOne(ctx, ErrNoWorker, "UPDATE workers SET revoked = true WHERE name = ?", name)
}

// AllowWorker says whether a worker may judge in spite of its differences.
func (s *Store) AllowWorker(ctx context.Context, name string, allowed bool) error {
	return s.changeOne(ctx, ErrNoWorker, "UPDATE workers SET allowed = ? WHERE name = ?", allowed, name)
}

// SawWorkers keeps what a server knows of them, for other processes to show.
func (s *Store) SawWorkers(ctx context.Context, workers []Worker) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		for _, w := range workers {
			err := change(ctx, tx, nil, "UPDATE workers SET (seen_at, host, slots, speed, compilers, languages, differences) = (?, ?, ?, ?, ?, ?, ?) WHERE public_key = ?",
				moment{&w.SeenAt}, w.Host, w.Slots, w.Speed, list{&w.Compilers}, list{&w.Languages}, list{&w.Differences}, w.PublicKey)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
