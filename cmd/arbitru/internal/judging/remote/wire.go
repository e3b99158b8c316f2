// Package remote judges on other computers, through NATS JetStream: jobs go through a work queue,
// and files through an object store. Nothing there is the truth: a server that starts empties
// both, and hands out again whatever SQLite still has pending.
package remote

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/gob"
	"errors"
	"io"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"arbitru/judge"
	"arbitru/problems/units"
)

// protocol is raised with any change to the messages below, or to what judge.Pack writes.
const protocol = 7

const (
	// A job that its worker has not vouched for in ackWait goes to another,
	// which reports a JE if it has had mostDeliveries.
	// JetStream's own MaxDeliver would be no sooner: it too acts at the next pull,
	// and tells only by a notice that may be lost.
	ackWait        = 8 * time.Second
	mostDeliveries = 3
	// Workers say hello at each heartbeat, and count as gone after a silence.
	heartbeat = time.Second
	silence   = 5 * time.Second
	// requestTimeout bounds each exchange with the server.
	requestTimeout = 5 * time.Second
)

// A lab's name keeps its streams and subjects apart from any other's in a shared cluster.
type lab string

func (l lab) subject(rest string) string { return "arbitru." + string(l) + "." + rest }
func (l lab) jobs() string               { return "arbitru-" + string(l) + "-jobs" }
func (l lab) files() string              { return "arbitru-" + string(l) + "-files" }

// A worker sends on the first three subjects. The last asks all workers to say hello now.
const (
	helloSubject    = "hello"
	progressSubject = "progress"
	reportSubject   = "report"
	newsSubject     = "news"
)

// A profile is what a computer says of itself, as its hello.
type profile struct {
	Protocol              int
	Version, Architecture string
	// Instance tells two processes with one invite apart.
	Instance, Host string
	Slots          int
	// Calibration is the least CPU time that it has needed for a fixed piece of work.
	Calibration time.Duration
	Toolchains  map[string]judge.Toolchain
	Leaving     bool
	// Trouble is the failure after which it rests, with no slots.
	Trouble string
}

// A welcome answers a hello.
type welcome struct {
	// Run changes when the server restarts, which makes every earlier job void.
	Run string
	// Queues are those that the worker may take from.
	Queues []queue
	// Languages are those that it may judge, and Refusals says why there are not more.
	Languages, Refusals []string
	Revoked             bool
}

// A queue is a consumer of the jobs that need these languages: the source's, and a checker's.
type queue struct {
	Name      string
	Languages []string
}

// An order is a job. Problem, Source and Previous are digests of files in the object store.
type order struct {
	ID                        string
	Problem, Source, Previous string
	FileName, Language        string
	Time                      time.Duration
	Memory                    units.Bytes
	Skip                      bool
}

type step struct {
	ID string
	judge.Progress
}

// A report's answer is a bool: whether the job is done with.
type report struct {
	ID        string
	Judgement judge.Judgement
}

func encode(value any) []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		panic(err) // only a type that gob cannot hold gets here
	}
	return data.Bytes()
}

func decode(data []byte, into any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(into) }

const (
	keyHeader       = "Arbitru-Key"
	signatureHeader = "Arbitru-Signature"
	packedHeader    = "Content-Encoding"
	// A cluster's messages are at most 1 MB by default,
	// which a judgement of thousands of tests passes unless it is packed.
	packedFrom     = 64 << 10
	largestMessage = 256 << 20
)

// signed makes a message that is signed with a worker's key. The server can then tell who sent it, even in a cluster
// whose accounts someone else manages.
func signed(key nkeys.KeyPair, subject string, value any) (*nats.Msg, error) {
	message := nats.NewMsg(subject)
	if message.Data = encode(value); len(message.Data) > packedFrom {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		if _, err := packer.Write(message.Data); err != nil || packer.Close() != nil {
			return nil, errors.New("the message cannot be packed")
		}
		message.Data = packed.Bytes()
		message.Header.Set(packedHeader, "gzip")
	}
	public, err := key.PublicKey()
	if err != nil {
		return nil, err
	}
	signature, err := key.Sign(append([]byte(subject+" "), message.Data...))
	message.Header.Set(keyHeader, public)
	message.Header.Set(signatureHeader, base64.RawURLEncoding.EncodeToString(signature))
	return message, err
}

func verifies(publicKey, signature string, data []byte) bool {
	key, errKey := nkeys.FromPublicKey(publicKey)
	raw, errSignature := base64.RawURLEncoding.DecodeString(signature)
	return errKey == nil && errSignature == nil && key.Verify(data, raw) == nil
}

// signer returns the public key that signed a message, or "".
func signer(message *nats.Msg) string {
	key, signature := message.Header.Get(keyHeader), message.Header.Get(signatureHeader)
	if verifies(key, signature, append([]byte(message.Subject+" "), message.Data...)) {
		return key
	}
	return ""
}

// read decodes a message. Check its signer first, because gob is not safe on a stranger's data.
func read(message *nats.Msg, into any) error {
	if message.Header.Get(packedHeader) == "" {
		return decode(message.Data, into)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(message.Data))
	if err != nil {
		return err
	}
	return gob.NewDecoder(io.LimitReader(unpacked, largestMessage)).Decode(into)
}
