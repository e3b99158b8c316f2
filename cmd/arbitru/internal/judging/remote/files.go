package remote

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nats-io/nats.go/jetstream"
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

// fetch fails, after writing it, if the content is not what the digest says.
func fetch(ctx context.Context, files jetstream.ObjectStore, digest string, to io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	// A read from the store goes on after its context has ended. It runs behind a pipe, so that we can stop waiting
	// for it.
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
