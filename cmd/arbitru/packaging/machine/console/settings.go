package main

import (
	"encoding/json"
	"errors"
	"net/netip"
	"os"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// settings are what a teacher chose on the screen. They are on the data disk, so they outlast an upgrade.
type settings struct {
	Zone string `json:"zone"`
	// Address is zero if the network gives one.
	Address netip.Prefix `json:"address,omitzero"`
	Router  netip.Addr   `json:"router,omitzero"`
}

func readSettings() (s settings, err error) {
	text, err := os.ReadFile(settingsFile)
	if errors.Is(err, os.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	err = json.Unmarshal(text, &s)
	return s, err
}

func (s settings) save() error {
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	defer unix.Sync()
	return renameio.WriteFile(settingsFile, text, 0o644)
}
