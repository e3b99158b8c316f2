package people

import (
	"context"
	"crypto/rand"
	"errors"
	"runtime"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// The limits on passwords that people choose, in characters.
const shortestPassword, longestPassword = 10, 200

// ErrWrong refuses a sign-in without saying whether the name or the password was wrong.
var ErrWrong = i18n.Refuse(i18n.SignedOut, "refusal.wrong_password")

// These are the least settings that OWASP advises for Argon2id. Each hash needs 19 MB, so only a few run at once.
var (
	cost    = &argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
	hashing = semaphore.NewWeighted(int64(min(runtime.GOMAXPROCS(0), 4)))
)

// A Password is ready to be stored. Its text is known only until then.
type Password struct{ Text, hash string }

// Choose takes a password that someone typed.
func Choose(ctx context.Context, text string) (Password, error) {
	text = names.Spelling(text)
	if length := utf8.RuneCountInString(text); length < shortestPassword || length > longestPassword {
		return Password{}, i18n.Refuse(i18n.Invalid, "refusal.bad_password",
			"least", shortestPassword, "most", longestPassword)
	}
	if err := hashing.Acquire(ctx, 1); err != nil {
		return Password{}, err
	}
	defer hashing.Release(1)
	hash, err := argon2id.CreateHash(text, cost)
	return Password{text, hash}, err
}

// Draw makes random passwords. It is slow, so it comes before a transaction.
func Draw(ctx context.Context, count int) ([]Password, error) {
	passwords := make([]Password, count)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range passwords {
		group.Go(func() (err error) {
			passwords[i], err = Choose(ctx, randomPassword())
			return err
		})
	}
	return passwords, group.Wait()
}

// randomPassword draws a password of 47 bits. It has no characters that look alike, and no vowels to spell words with.
func randomPassword() string {
	const signs = "23456789bcdfghjkmnprstvwxz"
	var password []byte
	for draw := make([]byte, 1); len(password) < 10; {
		_, _ = rand.Read(draw)
		if int(draw[0]&31) < len(signs) { // Read never fails
			password = append(password, signs[draw[0]&31])
		}
	}
	return string(password[:5]) + "-" + string(password[5:])
}

// setPassword stores a password, and signs the person out everywhere, the API included.
func setPassword(ctx context.Context, c roster.Change, person int64, password Password) error {
	return errors.Join(c.SetPasswordHash(ctx, password.hash, person), c.EndSessionsOf(ctx, person))
}

// SetPassword gives a person an account, or replaces its password.
func (o Office) SetPassword(ctx context.Context, person int64, password Password) error {
	return o.Change(ctx, func(c roster.Change) error { return setPassword(ctx, c, person, password) })
}

// Slip is a person's new password, to hand out.
type Slip struct {
	PersonID int64
	Password string
}

// Reset gives people new random passwords.
func (o Office) Reset(ctx context.Context, people ...*roster.Person) (slips []Slip, err error) {
	passwords, err := Draw(ctx, len(people))
	if err != nil {
		return nil, err
	}
	err = o.Change(ctx, func(c roster.Change) error {
		for i, p := range people {
			if err := setPassword(ctx, c, p.ID, passwords[i]); err != nil {
				return err
			}
			slips = append(slips, Slip{p.ID, passwords[i].Text})
		}
		return nil
	})
	return slips, err
}

// Candidates lists the accounts that someone who signs in with a login or a name may mean, the login's first.
func Candidates(r *roster.Roster, typed string) []*roster.Person {
	found := r.Namesakes(typed)
	if p := r.ByLogin(names.Login(typed)); p != nil {
		found = append([]*roster.Person{p}, roster.Where(found, func(other *roster.Person) bool {
			return other != p
		})...)
	}
	return roster.Where(found, func(p *roster.Person) bool { return p.Account && !p.Removed })
}

// A stranger's name takes as long to refuse as a wrong password.
var decoy = sync.OnceValues(func() (string, error) { return argon2id.CreateHash(rand.Text(), cost) })

// Verify returns the candidate whose password it is, so that namesakes need only their name.
func (o Office) Verify(ctx context.Context, candidates []*roster.Person, password string) (*roster.Person, error) {
	if err := hashing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer hashing.Release(1)
	if len(candidates) == 0 {
		hash, _ := decoy()
		_, _ = argon2id.ComparePasswordAndHash(password, hash)
	}
	for _, p := range candidates {
		hash, err := o.Store.PasswordHash(ctx, p.ID)
		if err != nil {
			return nil, err
		}
		if right, _ := argon2id.ComparePasswordAndHash(names.Spelling(password), hash); right {
			return p, nil
		}
	}
	return nil, ErrWrong
}

// NewToken replaces a person's token for the API. Only its digest is kept.
func (o Office) NewToken(ctx context.Context, person int64) (string, error) {
	token := rand.Text()
	return token, o.Store.Write(ctx, func(q *store.Queries) error {
		return q.SetToken(ctx, store.Digest(token), person)
	})
}

// StartSession signs a person in. Only the session's digest is stored, and only their ten latest sessions are kept.
func (o Office) StartSession(ctx context.Context, person int64, length time.Duration) (string, error) {
	session, now := rand.Text(), time.Now()
	return session, o.Store.Write(ctx, func(q *store.Queries) error {
		return errors.Join(
			q.TrimSessions(ctx, store.At(now), person),
			q.StartSession(ctx, store.Digest(session), person, store.At(now.Add(length))),
		)
	})
}

// EndSession signs out.
func (o Office) EndSession(ctx context.Context, session string) error {
	return o.Store.Write(ctx, func(q *store.Queries) error { return q.EndSession(ctx, store.Digest(session)) })
}
