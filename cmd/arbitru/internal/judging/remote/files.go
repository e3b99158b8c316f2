package remote

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/singleflight"

	"arbitru/judge"
	"arbitru/problems"
)

// The object store would give a whole transfer five seconds; a test may have a gigabyte.
const (
	transferTimeout = time.Hour
	transferStall   = 15 * time.Second
)

func digestOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// A shelf puts each file in the object store once, under its digest.
type shelf struct {
	files   jetstream.ObjectStore
	local   *judge.Local
	putting singleflight.Group
	done    sync.Map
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

func (s *shelf) put(ctx context.Context, digest string, content io.Reader) (string, error) {
	return s.once(digest, func() (string, error) {
		ctx, cancel := context.WithTimeout(ctx, transferTimeout)
		defer cancel()
		if _, err := s.files.Put(ctx, jetstream.ObjectMeta{Name: digest}, content); err != nil {
			return "", fmt.Errorf("store a file for the workers: %w", err)
		}
		return digest, nil
	})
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

// fetch fails, after writing it, if the content is not what the digest says.
func fetch(ctx context.Context, files jetstream.ObjectStore, digest string, to io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	// A read from the store does not notice that its context has ended, so it is left behind a pipe.
	from, pipe := io.Pipe()
	defer from.Close()
	defer context.AfterFunc(ctx, func() { pipe.CloseWithError(ctx.Err()) })()
	stalled := time.AfterFunc(transferStall, func() { pipe.CloseWithError(errors.New("the transfer stalled")) })
	defer stalled.Stop()
	go func() {
		object, err := files.Get(ctx, digest)
		if err == nil {
			defer object.Close()
			_, err = io.Copy(pipe, object)
		}
		pipe.CloseWithError(err)
	}()
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, hash, postponing{stalled}), from); err != nil {
		return fmt.Errorf("fetch the file %.12s: %w", digest, err)
	}
	if hex.EncodeToString(hash.Sum(nil)) != digest {
		return fmt.Errorf("the file %.12s arrived damaged", digest)
	}
	return nil
}

type postponing struct{ stalled *time.Timer }

func (p postponing) Write(data []byte) (int, error) {
	p.stalled.Reset(transferStall)
	return len(data), nil
}
