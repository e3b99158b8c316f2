package main

import (
	"context"
	"os"
	"path/filepath"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
	"arbitru/problems/units"
)

// app is what the commands share. Whatever it opens, it closes when the command ends.
type app struct {
	*terminal.Terminal
	dbPath  string
	jobs    int
	started bool
	// yes agrees to the marks that a command moves.
	yes     bool
	closers []func()
	db      *store.Store
}

func (a *app) close() {
	a.ClearStatus()
	for _, closer := range a.closers {
		defer closer()
	}
	a.closers, a.db = nil, nil
}

// place returns one of the user's folders by the XDG rules, which ignore a relative path in their variables.
func place(override, xdgVariable, underHome, name string) (string, error) {
	if path := os.Getenv(override); path != "" {
		return path, nil
	}
	base := os.Getenv(xdgVariable)
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", badInput("there is no home folder; set HOME or %s", override)
		}
		base = filepath.Join(home, underHome)
	}
	return filepath.Join(base, "arbitru", name), nil
}

func (a *app) databasePath() (string, error) {
	if a.dbPath != "" {
		return a.dbPath, nil
	}
	return place("ARBITRU_DB", "XDG_DATA_HOME", ".local/share", "arbitru.db")
}

func (a *app) hasDatabase() bool {
	path, _ := a.databasePath() // with no path there is none
	return exists(path)
}

func (a *app) openStore(ctx context.Context) (*store.Store, error) {
	if a.db != nil {
		return a.db, nil
	}
	path, err := a.databasePath()
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, badInput("the database %s is a folder; name a file, such as %s",
			path, filepath.Join(path, "arbitru.db"))
	}
	opened, err := store.Open(ctx, path)
	if err == nil {
		a.db, a.closers = opened, append(a.closers, func() { opened.Close() })
		if opened.Warning != "" {
			a.Logf("warning: %s\n", opened.Warning)
		}
	}
	return opened, err
}

// openSchool returns the records, and the roster as it is now.
func (a *app) openSchool(ctx context.Context) (school.Records, *roster.Roster, error) {
	db, err := a.openStore(ctx)
	if err != nil {
		return school.Records{}, nil, err
	}
	records := school.RecordsIn(db)
	r, err := records.Read(ctx)
	return records, r, err
}

func cachePath() (string, error) { return place("ARBITRU_CACHE", "XDG_CACHE_HOME", ".cache", "") }

func languagesPath() string {
	// With no home folder, the user has no file of settings to read.
	path, _ := place("ARBITRU_LANGUAGES", "XDG_CONFIG_HOME", ".config", "languages.toml")
	return path
}

func (a *app) openJudge() (*judge.Local, error) {
	cache, err := cachePath()
	if err != nil {
		return nil, err
	}
	config := judge.Config{Cache: cache, Languages: languagesPath(), Jobs: a.jobs}
	if size := os.Getenv("ARBITRU_CACHE_SIZE"); size != "" {
		if config.CacheLimit, err = units.ParseBytes(size); err != nil {
			return nil, badInput("ARBITRU_CACHE_SIZE: %w", err)
		}
	}
	opened, err := judge.Open(config)
	if err == nil {
		a.closers = append(a.closers, opened.Close)
	}
	return opened, err
}
