package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Account is someone who can sign in. Its name is the user of its submissions.
type Account struct {
	Name, Login, Class string
	Teacher, Removed   bool
	PasswordHash       string
}

// The failures of changing accounts.
var (
	ErrNoAccount  = errors.New("there is no such user")
	ErrNameTaken  = errors.New("there is already a user of that name")
	ErrHasTeacher = errors.New("there is already a teacher")
)

func (s *Store) accounts(ctx context.Context, condition string, args ...any) ([]Account, error) {
	return collect(ctx, s, func(a *Account) []any {
		return []any{&a.Name, &a.Login, &a.Class, &a.Teacher, &a.Removed, &a.PasswordHash}
	},
		"SELECT name, login, class, teacher, removed, password_hash FROM accounts WHERE "+condition, args...)
}

func (s *Store) account(ctx context.Context, condition string, args ...any) (Account, error) {
	found, err := s.accounts(ctx, "NOT removed AND "+condition, args...)
	if err != nil {
		return Account{}, err
	}
	if len(found) == 0 {
		return Account{}, ErrNoAccount
	}
	return found[0], nil
}

// Accounts lists all, removed ones too, by class and login.
func (s *Store) Accounts(ctx context.Context) ([]Account, error) {
	return s.accounts(ctx, "true ORDER BY class, login")
}

// AccountByLogin finds an account that has not been removed.
func (s *Store) AccountByLogin(ctx context.Context, login string) (Account, error) {
	return s.account(ctx, "login = ?", login)
}

// AccountByToken finds the owner of a token for the API.
func (s *Store) AccountByToken(ctx context.Context, token string) (Account, error) {
	return s.account(ctx, "token_sha256 = ?", digestOf([]byte(token)))
}

// AccountBySession finds who is signed in.
func (s *Store) AccountBySession(ctx context.Context, session string) (Account, error) {
	return s.account(ctx, "name = (SELECT account FROM sessions WHERE sha256 = ? AND expires_at > ?)", digestOf([]byte(session)), time.Now().UnixMilli())
}

// AddAccounts adds all or none. A removed account of the same login comes back.
func (s *Store) AddAccounts(ctx context.Context, accounts ...Account) error {
	return s.transact(ctx, func(tx *sql.Tx) error { return insertAccounts(ctx, tx, accounts) })
}

const hasTeacher = "SELECT count(*) > 0 FROM accounts WHERE teacher AND NOT removed"

// HasTeacher reports whether any account is a teacher's.
func (s *Store) HasTeacher(ctx context.Context) (exists bool, err error) {
	err = s.db.QueryRowContext(ctx, hasTeacher).Scan(&exists)
	return exists, s.explain(err)
}

// AddFirstTeacher fails with ErrHasTeacher unless it is the first.
func (s *Store) AddFirstTeacher(ctx context.Context, teacher Account) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		var exists bool
		if err := tx.QueryRowContext(ctx, hasTeacher).Scan(&exists); err != nil {
			return err
		}
		if exists {
			return ErrHasTeacher
		}
		return insertAccounts(ctx, tx, []Account{teacher})
	})
}

func insertAccounts(ctx context.Context, tx *sql.Tx, accounts []Account) error {
	for _, a := range accounts {
		err := change(ctx, tx, ErrNameTaken, `
			INSERT INTO accounts VALUES (?1, ?2, ?3, ?4, false, ?5, NULL)
			ON CONFLICT DO UPDATE SET class = ?3, teacher = ?4, removed = false, password_hash = ?5 WHERE removed`,
			a.Name, a.Login, a.Class, a.Teacher, a.PasswordHash)
		if err != nil {
			return err
		}
	}
	return nil
}

// SaveAccounts stores new passwords and removals, and signs those accounts out everywhere, the API included.
func (s *Store) SaveAccounts(ctx context.Context, accounts ...Account) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		for _, a := range accounts {
			err := change(ctx, tx, ErrNoAccount, "UPDATE accounts SET password_hash = ?, removed = ?, token_sha256 = NULL WHERE name = ?", a.PasswordHash, a.Removed, a.Name)
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, "DELETE FROM sessions WHERE account = ?", a.Name); err != nil {
				return err
			}
		}
		return nil
	})
}

// SetToken replaces an account's token for the API. Only its hash is kept.
func (s *Store) SetToken(ctx context.Context, login, token string) error {
	return s.changeOne(ctx, ErrNoAccount, "UPDATE accounts SET token_sha256 = ? WHERE login = ?", digestOf([]byte(token)), login)
}

// StartSession keeps only the session's hash, and only an account's ten latest.
func (s *Store) StartSession(ctx context.Context, name, session string, expires time.Time) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `
			DELETE FROM sessions WHERE expires_at <= ?
			OR rowid IN (SELECT rowid FROM sessions WHERE account = ? ORDER BY expires_at DESC LIMIT -1 OFFSET 9)`, time.Now().UnixMilli(), name)
		if err == nil {
			_, err = tx.ExecContext(ctx, "INSERT INTO sessions VALUES (?, ?, ?)", digestOf([]byte(session)), name, expires.UnixMilli())
		}
		return err
	})
}

// EndSession signs out.
func (s *Store) EndSession(ctx context.Context, session string) error {
	return s.changeOne(ctx, nil, "DELETE FROM sessions WHERE sha256 = ?", digestOf([]byte(session)))
}
