package launcher

import (
	"encoding/json"
	"errors"
	"io"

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
	Error  string       `json:",omitempty"`
	Report trace.Report `json:",omitzero"`
	Root   bool         `json:",omitempty"`
	// OutputClosed is news of a job that is still running. Its real reply follows.
	OutputClosed bool `json:",omitempty"`
}

// A channel is one end of a socket pair that carries messages with descriptors.
type channel struct {
	fd     int
	buffer []byte
}

const (
	maxMessage     = 128 << 10
	maxDescriptors = 4
)

func (c *channel) send(message any, fds ...int) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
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
	if c.buffer == nil {
		c.buffer = make([]byte, maxMessage)
	}
	control := make([]byte, unix.CmsgSpace(4*maxDescriptors))
	n, controlSize, _, _, err := unix.Recvmsg(c.fd, c.buffer, control, unix.MSG_CMSG_CLOEXEC)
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
	return fds, json.Unmarshal(c.buffer[:n], message)
}

func (c *channel) hungUp() bool {
	polled := []unix.PollFd{{Fd: int32(c.fd), Events: unix.POLLRDHUP}}
	n, _ := unix.Poll(polled, 0)
	return n > 0
}
