package launcher

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/trace"
)

// The judge sends a setup and then jobs; the launcher answers each with a reply.
type setup struct {
	Paths      []string
	Namespaces bool
	Landlock   int
	Yard       string
}

type reply struct {
	Error  string
	Report trace.Report
	Root   bool
	// OutputClosed marks an early notice that the running job has closed its output. The real reply follows.
	OutputClosed bool
}

// A channel is one end of a socket pair that carries messages with descriptors.
type channel struct {
	fd     int
	buffer []byte
	// All messages form one gob stream, so that each type is described only once.
	in, out *bytes.Buffer
	decoder *gob.Decoder
	encoder *gob.Encoder
	// polled is set only at the judge's end, where it owns fd.
	polled *os.File
}

func newChannel(fd int) *channel {
	c := &channel{fd: fd, buffer: make([]byte, maxMessage), in: &bytes.Buffer{}, out: &bytes.Buffer{}}
	c.decoder, c.encoder = gob.NewDecoder(c.in), gob.NewEncoder(c.out)
	return c
}

// polledChannel makes a channel that waits in Go's poller. A thread that blocked in a system call instead would keep
// the runtime's monitor thread awake.
func polledChannel(fd int) *channel {
	_ = unix.SetNonblock(fd, true) // if this fails, the channel still works, but blocks
	c := newChannel(fd)
	c.polled = os.NewFile(uintptr(fd), "channel")
	return c
}

func (c *channel) read(control []byte) (n, controlSize int, err error) {
	try := func(uintptr) (done bool) {
		n, controlSize, _, _, err = unix.Recvmsg(c.fd, c.buffer, control, unix.MSG_CMSG_CLOEXEC)
		return !errors.Is(err, unix.EAGAIN)
	}
	if c.polled == nil {
		try(0)
		return n, controlSize, err
	}
	raw, pollErr := c.polled.SyscallConn()
	if pollErr == nil {
		pollErr = raw.Read(try)
	}
	return n, controlSize, cmp.Or(pollErr, err)
}

const (
	maxMessage     = 128 << 10
	maxDescriptors = 4
)

func (c *channel) send(message any, fds ...int) error {
	c.out.Reset()
	if err := c.encoder.Encode(message); err != nil {
		return err
	}
	data := c.out.Bytes()
	if len(data) > maxMessage {
		return errors.New("the command line is too long")
	}
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	for {
		if err := unix.Sendmsg(c.fd, data, rights, nil, unix.MSG_NOSIGNAL); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// receive returns io.EOF once the other end has gone.
func (c *channel) receive(message any) (fds []int, err error) {
	control := make([]byte, unix.CmsgSpace(4*maxDescriptors))
	n, controlSize, err := c.read(control)
	switch {
	case errors.Is(err, unix.EINTR):
		return c.receive(message)
	case err != nil:
		return nil, err
	case n == 0:
		return nil, io.EOF
	}
	if controlSize > 0 {
		controls, err := unix.ParseSocketControlMessage(control[:controlSize])
		if err != nil {
			return nil, err
		}
		if fds, err = unix.ParseUnixRights(&controls[0]); err != nil {
			return nil, err
		}
	}
	c.in.Write(c.buffer[:n])
	return fds, c.decoder.Decode(message)
}

func (c *channel) hungUp() bool {
	polled := []unix.PollFd{{Fd: int32(c.fd), Events: unix.POLLRDHUP}}
	n, _ := unix.Poll(polled, 0)
	return n > 0
}
