package remote

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/plaintext"
)

// Cluster is how to reach a NATS cluster that someone else runs.
type Cluster struct {
	// URL may list several, with commas, and may hold a user and password.
	URL string `json:"url"`
	// Authority is the PEM certificate to trust in place of the system's; Credentials, the text of a .creds file.
	Authority   string `json:"authority,omitempty"`
	Credentials string `json:"credentials,omitempty"`
}

func (c Cluster) options() (options []nats.Option, err error) {
	if c.Authority != "" {
		trusted, err := trusting(c.Authority, "")
		if err != nil {
			return nil, err
		}
		options = append(options, trusted)
	}
	if c.Credentials != "" {
		options = append(options, nats.UserCredentialBytes([]byte(c.Credentials)))
	}
	return options, nil
}

func trusting(certificate, name string) (nats.Option, error) {
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM([]byte(certificate)) {
		return nil, errors.New("the certificate to trust is not in PEM form")
	}
	return nats.Secure(&tls.Config{RootCAs: roots, ServerName: name, MinVersion: tls.VersionTLS12}), nil
}

// Invite is all that a worker needs, its private key included. The field names are promised to last.
type Invite struct {
	Format int    `json:"arbitru_invite"`
	Name   string `json:"name"`
	Lab    string `json:"lab"`
	Seed   string `json:"seed"`
	// Either these two name arbitru's own server, or Cluster is set.
	Server      string   `json:"server,omitempty"`
	Certificate string   `json:"certificate,omitempty"`
	Cluster     *Cluster `json:"cluster,omitempty"`
}

// The certificate names no address, so that it holds wherever the teacher's laptop is plugged in.
const certifiedName = "arbitru"

// NewInvite returns an invite and its public key, which the caller stores once the invite is saved.
func NewInvite(
	ctx context.Context, db *store.Store, name, server string, cluster *Cluster,
) (invite Invite, publicKey string, err error) {
	own, err := identity(ctx, db)
	if err != nil {
		return invite, "", err
	}
	key, err := nkeys.CreateUser()
	if err != nil {
		return invite, "", err
	}
	seed, errSeed := key.Seed()
	publicKey, err = key.PublicKey()
	invite = (Invite{Format: 1, Name: name, Lab: own.Name, Seed: string(seed), Cluster: cluster})
	if cluster == nil {
		invite.Server, invite.Certificate = server, own.Certificate
	}
	return invite, publicKey, errors.Join(err, errSeed)
}

// ParseInvite reads a file that may have passed through any editor.
func ParseInvite(data []byte) (invite Invite, err error) {
	text, err := plaintext.Decode(data)
	if err != nil || json.Unmarshal([]byte(text), &invite) != nil || invite.Format == 0 {
		return invite, errors.New(`it is not an invite; make one with "arbitru worker invite"`)
	}
	if invite.Format > 1 {
		return invite, errors.New("it comes from a newer arbitru; upgrade this one")
	}
	if _, _, _, err := invite.dial(); err != nil {
		return invite, fmt.Errorf("the invite is damaged: %w", err)
	}
	return invite, nil
}

func (i Invite) dial() (url string, key nkeys.KeyPair, options []nats.Option, err error) {
	if key, err = nkeys.FromSeed([]byte(i.Seed)); err != nil {
		return "", nil, nil, err
	}
	if i.Cluster != nil {
		options, err = i.Cluster.options()
		return i.Cluster.URL, key, options, err
	}
	trusted, err := trusting(i.Certificate, certifiedName)
	if err != nil {
		return "", nil, nil, err
	}
	options, err = asMember(key)
	return "tls://" + i.Server, key, append(options, trusted), err
}

// asMember signs in to arbitru's own server, where each member has an inbox that no other can read.
func asMember(key nkeys.KeyPair) ([]nats.Option, error) {
	public, err := key.PublicKey()
	return []nats.Option{nats.Nkey(public, key.Sign), nats.CustomInboxPrefix(inboxOf(public))}, err
}

func inboxOf(publicKey string) string { return "_INBOX_" + publicKey }

// identity returns the name and the certificate by which invites know this database. It makes them on first use.
func identity(ctx context.Context, db *store.Store) (store.Lab, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return store.Lab{}, err
	}
	// A lab's clocks are often wrong, so the certificate is valid at any date. An invite ends only by being revoked.
	template := &x509.Certificate{
		DNSNames: []string{certifiedName}, NotBefore: time.Unix(0, 0),
		NotAfter: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	certificate, errCertificate := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, errKey := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(errCertificate, errKey); err != nil {
		return store.Lab{}, err
	}
	asPEM := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	return db.Lab(ctx, store.Lab{
		Name: randomName(), Certificate: asPEM("CERTIFICATE", certificate), PrivateKey: asPEM("PRIVATE KEY", key),
	})
}

func randomName() string { return strings.ToLower(rand.Text()[:12]) }
