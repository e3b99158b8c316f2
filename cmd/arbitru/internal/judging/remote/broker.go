package remote

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"arbitru/cmd/arbitru/internal/store"
)

// A broker is the NATS server that runs inside arbitru.
type broker struct {
	*server.Server
	lab    lab
	folder string
	// ownKey is the server's, which may do anything; invited tells of the workers' keys.
	ownKey  string
	invited func(publicKey string) bool

	mu sync.Mutex
	// connections holds the latest few of each key, open or not.
	connections map[string][]uint64
}

func (b *broker) start(address *net.TCPAddr, own store.Lab) error {
	certificate, err := tls.X509KeyPair([]byte(own.Certificate), []byte(own.PrivateKey))
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(b.folder), os.Mkdir(b.folder, 0o700)); err != nil {
		return err
	}
	b.connections = map[string][]uint64{}
	b.Server, err = server.NewServer(&server.Options{
		// Left empty, the host would be every address.
		Host: address.IP.String(), Port: address.Port, NoSigs: true, NoLog: true, JetStream: true, StoreDir: b.folder,
		TLSConfig:  &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13},
		TLSTimeout: 10, AuthTimeout: 15,
		CustomClientAuthentication: b, AlwaysEnableNonce: true,
		MaxConn: 4096, MaxPayload: 8 << 20, WriteDeadline: time.Minute,
	})
	if err != nil {
		return err
	}
	b.Start()
	if !b.ReadyForConnections(20*time.Second) || !b.JetStreamEnabled() {
		return fmt.Errorf("it did not start at %s, with its files in %s", address, b.folder)
	}
	return nil
}

func (b *broker) stop() {
	if b.Server != nil {
		b.Shutdown()
		b.WaitForShutdown()
	}
	os.RemoveAll(b.folder)
}

// Check admits a client that has signed the server's nonce with a key that is invited.
func (b *broker) Check(client server.ClientAuthentication) bool {
	key := client.GetOpts().Nkey
	if client.Kind() != server.CLIENT || len(client.GetNonce()) == 0 ||
		!verifies(key, client.GetOpts().Sig, client.GetNonce()) {
		return false
	}
	if key == b.ownKey {
		client.RegisterUser(&server.User{Username: key})
		return true
	}
	if !b.invited(key) {
		return false
	}
	client.RegisterUser(&server.User{Username: key, Permissions: b.permissions(key)})
	b.mu.Lock()
	defer b.mu.Unlock()
	const mostConnections = 16
	if b.connections[key] = append(b.connections[key], client.GetID()); len(b.connections[key]) > mostConnections {
		_ = b.DisconnectClientByID(b.connections[key][0]) // it has probably gone
		b.connections[key] = b.connections[key][1:]
	}
	return true
}

// permissions let a worker take jobs, read files and report: not add or remove either, nor hear another worker.
func (b *broker) permissions(key string) *server.Permissions {
	jobs, files := b.lab.jobs(), "OBJ_"+b.lab.files()
	return &server.Permissions{
		Subscribe: &server.SubjectPermission{Allow: []string{inboxOf(key) + ".>", b.lab.subject(newsSubject)}},
		Publish: &server.SubjectPermission{Allow: []string{
			b.lab.subject(helloSubject), b.lab.subject(progressSubject), b.lab.subject(reportSubject),
			"$JS.API.CONSUMER.INFO." + jobs + ".*", "$JS.API.CONSUMER.MSG.NEXT." + jobs + ".*", "$JS.ACK.>", "$JS.FC.>",
			"$JS.API.STREAM.INFO." + files, "$JS.API.DIRECT.GET." + files + ".>",
			"$JS.API.CONSUMER.CREATE." + files + ".>", "$JS.API.CONSUMER.DELETE." + files + ".*",
		}},
	}
}

// expel closes the connections of every key that is no longer invited.
func (b *broker) expel(invited func(publicKey string) bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for key, ids := range b.connections {
		if invited(key) {
			continue
		}
		for _, id := range ids {
			_ = b.DisconnectClientByID(id) // it may have gone
		}
		delete(b.connections, key)
	}
}
