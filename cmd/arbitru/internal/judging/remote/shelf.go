package remote

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/singleflight"

	"arbitru/judge"
	"arbitru/problems"
)

// A shelf puts each file in the object store once, under its digest.
type shelf struct {
	files   jetstream.ObjectStore
	local   *judge.Local
	putting singleflight.Group
	done    sync.Map
	// stream is the JetStream stream that holds the object store.
	stream jetstream.Stream
	bucket string

	mu sync.Mutex
	// users counts the jobs and problems that need each file. A problem's files stay until the server stops.
	users map[string]int
	// idle holds the files that no one needs, the oldest first.
	idle []string
}

// spareFiles is how many idle files stay, for a worker that is late with a job that another has finished.
const spareFiles = 128

// hold keeps a file from being deleted until it is released.
func (s *shelf) hold(digest string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.users[digest]++
	s.idle = slices.DeleteFunc(s.idle, func(idle string) bool { return idle == digest })
}

// release deletes under the lock, so that no one puts a file that is on its way out.
func (s *shelf) release(ctx context.Context, digests ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, digest := range digests {
		s.users[digest]--
		if s.users[digest] <= 0 {
			delete(s.users, digest)
			if digest != "" {
				s.idle = append(s.idle, digest)
			}
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	for ; len(s.idle) > spareFiles; s.idle = s.idle[1:] {
		s.done.Delete(s.idle[0])
		// What a failure leaves goes when the server stops.
		if s.files.Delete(ctx, s.idle[0]) == nil {
			// The store keeps a record of each deletion.
			record := "$O." + s.bucket + ".M." + base64.URLEncoding.EncodeToString([]byte(s.idle[0]))
			_ = s.stream.Purge(ctx, jetstream.WithPurgeSubject(record))
		}
	}
}

func (s *shelf) once(key string, work func() (string, error)) (string, error) {
	result, err, _ := s.putting.Do(key, func() (any, error) {
		if known, ok := s.done.Load(key); ok {
			return known, nil
		}
		digest, err := work()
		if err == nil {
			s.done.Store(key, digest)
		}
		return digest, err
	})
	return result.(string), err
}

// put stores a file and holds it. The caller must release it, even if put fails.
func (s *shelf) put(ctx context.Context, digest string, content io.Reader) (string, error) {
	s.hold(digest)
	_, err := s.once(digest, func() (string, error) {
		ctx, cancel := context.WithTimeout(ctx, transferTimeout)
		defer cancel()
		if _, err := s.files.Put(ctx, jetstream.ObjectMeta{Name: digest}, content); err != nil {
			return "", fmt.Errorf("store a file for the workers: %w", err)
		}
		return digest, nil
	})
	return digest, err
}

func (s *shelf) bytes(ctx context.Context, data []byte) (digest string, err error) {
	return s.put(ctx, digestOf(data), bytes.NewReader(data))
}

func (s *shelf) problem(ctx context.Context, p *problems.Problem) (digest string, err error) {
	// The digest leaves out which tests are public, as that changes no score.
	var examples []bool
	for _, test := range p.Tests(p.Seed) {
		examples = append(examples, test.Example)
	}
	return s.once(fmt.Sprint(p.Name, " ", p.Digest, examples), func() (string, error) {
		packed, err := s.local.Pack(ctx, p, func(digest string, content io.Reader) error {
			_, err := s.put(ctx, digest, content)
			return err
		})
		if err != nil {
			return "", err
		}
		return s.bytes(ctx, packed)
	})
}
