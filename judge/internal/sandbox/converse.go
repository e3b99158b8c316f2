package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
)

// A wire is a pipe that carries one direction of a conversation. The judge keeps both of its ends open, so that no
// side gets SIGPIPE, or learns that the other has ended before the judge lets it. There is one exception: if a side
// closes its output and keeps running, the other sees the end of its input.
type wire struct{ out, in *os.File }

func newWire() (wire, error) {
	var fds [2]int
	if err := unix.Pipe2(fds[:], unix.O_CLOEXEC); err != nil {
		return wire{}, fmt.Errorf("sandbox: make a pipe: %w", err)
	}
	return wire{os.NewFile(uintptr(fds[0]), "pipe"), os.NewFile(uintptr(fds[1]), "pipe")}, nil
}

// grace is how long to wait, after a program has failed, for its partner to reject what it was already sent.
const grace = 200 * time.Millisecond

// converse runs a command and its partner, each reading what the other prints.
func (s *Sandbox) converse(ctx context.Context, c Command, profile filter.Profile, budget int) (*Result, error) {
	toPartner, errTo := newWire()
	toProgram, errFrom := newWire()
	var draining sync.WaitGroup
	defer func() {
		toPartner.in.Close()
		toProgram.in.Close()
		draining.Wait()
		toPartner.out.Close()
		toProgram.out.Close()
	}()
	if err := errors.Join(errTo, errFrom); err != nil {
		return nil, err
	}
	// hangUp ends the input of the side that is left, and swallows what it still prints.
	hangUp := func(said, heard wire) {
		said.in.Close()
		draining.Go(func() { _, _ = io.Copy(io.Discard, heard.out) })
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var partner *Result
	var partnerErr error
	partnerEnded := make(chan struct{})
	go func() {
		side := *c.Partner
		side.wires = [2]*os.File{toPartner.out, toProgram.in}
		if partner, partnerErr = s.runOnce(ctx, side, filter.Coarse, 0); partnerErr != nil {
			cancel()
		}
		hangUp(toProgram, toPartner)
		close(partnerEnded)
	}()

	c.wires = [2]*os.File{toProgram.out, toPartner.in}
	result, err := s.runOnce(ctx, c, profile, budget)
	unprompted := false
	if err != nil {
		cancel()
	} else if !result.Succeeded() {
		select {
		case <-partnerEnded:
			unprompted = true
		case <-time.After(grace):
		}
	}
	hangUp(toPartner, toProgram)
	<-partnerEnded
	switch {
	case err == nil && partnerErr == nil:
		result.Partner, result.PartnerUnprompted = partner, unprompted
		return result, nil
	case err == nil:
		result.Close()
	case partnerErr == nil:
		partner.Close()
	}
	if partnerErr == nil || errors.Is(partnerErr, context.Canceled) && err != nil {
		return nil, err
	}
	return nil, partnerErr
}
