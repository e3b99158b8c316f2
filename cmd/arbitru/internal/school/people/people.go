// Package people makes accounts and checks passwords. It knows nothing of HTTP or of contests.
package people

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"arbitru/cmd/arbitru/internal/school/names"
	"arbitru/cmd/arbitru/internal/store"
)

// The limits on names, and on passwords that people choose, in characters.
const (
	LongestName      = 200
	ShortestPassword = 10
	LongestPassword  = 200
)

// The faults of what people type.
var (
	ErrBadName     = fmt.Errorf("a name must be 1 to %d characters of plain text, with a letter or digit", LongestName)
	ErrBadPassword = fmt.Errorf("a password must have %d to %d characters", ShortestPassword, LongestPassword)
	ErrWrong       = errors.New("the name or the password is wrong")
)

// New returns an account with no password yet.
func New(name string, teacher bool) (store.Account, error) {
	name = names.Spelling(name)
	invisible := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if !utf8.ValidString(name) || strings.ContainsFunc(name, invisible) || utf8.RuneCountInString(name) > LongestName || names.Login(name) == "" {
		return store.Account{}, ErrBadName
	}
	return store.Account{Name: name, Login: names.Login(name), Teacher: teacher}, nil
}

// These are OWASP's least for Argon2id. Each hash holds its 19 MB, so only a few run at once.
var (
	cost    = &argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
	hashing = semaphore.NewWeighted(int64(min(runtime.GOMAXPROCS(0), 4)))
)

func typed(password string) string { return names.Spelling(password) }

// SetPassword changes the account, and stores nothing.
func SetPassword(ctx context.Context, a *store.Account, password string) (err error) {
	if length := utf8.RuneCountInString(typed(password)); length < ShortestPassword || length > LongestPassword {
		return ErrBadPassword
	}
	if err := hashing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer hashing.Release(1)
	a.PasswordHash, err = argon2id.CreateHash(typed(password), cost)
	return err
}

// A stranger's name takes as long to refuse as a wrong password.
var decoy = sync.OnceValues(func() (string, error) { return argon2id.CreateHash(rand.Text(), cost) })

// Verify returns ErrWrong unless the password is that of an account.
func Verify(ctx context.Context, db *store.Store, name, password string) (store.Account, error) {
	a, err := db.AccountByLogin(ctx, names.Login(name))
	if errors.Is(err, store.ErrNoAccount) {
		a.PasswordHash, err = decoy()
	}
	if err == nil {
		err = hashing.Acquire(ctx, 1)
	}
	if err != nil {
		return store.Account{}, err
	}
	defer hashing.Release(1)
	if right, err := argon2id.ComparePasswordAndHash(typed(password), a.PasswordHash); err != nil || !right {
		return store.Account{}, ErrWrong
	}
	return a, nil
}

// Slip is an account with its password, which is known only when it is made.
type Slip struct {
	store.Account
	Password string
}

// randomPassword has 47 bits. It has no signs that look alike, and no vowels to spell words with.
func randomPassword() string {
	const signs = "23456789bcdfghjkmnprstvwxz"
	var password []byte
	for draw := make([]byte, 1); len(password) < 10; {
		if _, _ = rand.Read(draw); int(draw[0]&31) < len(signs) { // Read never fails
			password = append(password, signs[draw[0]&31])
		}
	}
	return string(password[:5]) + "-" + string(password[5:])
}

// issue gives each account a random password, and returns the slips once save has stored them all.
func issue(ctx context.Context, accounts []store.Account, save func(context.Context, ...store.Account) error) ([]Slip, error) {
	slips := make([]Slip, len(accounts))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range accounts {
		group.Go(func() error {
			password := randomPassword()
			err := SetPassword(ctx, &accounts[i], password)
			slips[i] = Slip{accounts[i], password}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slips, save(ctx, accounts...)
}

// Add stores new accounts, with random passwords.
func Add(ctx context.Context, db *store.Store, accounts ...store.Account) ([]Slip, error) {
	return issue(ctx, accounts, db.AddAccounts)
}

// Reset gives accounts new random passwords, and signs them out.
func Reset(ctx context.Context, db *store.Store, accounts ...store.Account) ([]Slip, error) {
	return issue(ctx, accounts, db.SaveAccounts)
}

// NewToken replaces an account's token for the API.
func NewToken(ctx context.Context, db *store.Store, a store.Account) (string, error) {
	token := rand.Text()
	return token, db.SetToken(ctx, a.Login, token)
}
