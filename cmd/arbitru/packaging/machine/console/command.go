package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
)

// output runs a program. Its error has what the program said.
func output(name string, args ...string) (string, error) {
	var complaint bytes.Buffer
	command := exec.Command(name, args...)
	command.Stderr = &complaint
	printed, err := command.Output()
	if err != nil {
		return string(printed), fmt.Errorf("%s: %s (%w)", name, strings.TrimSpace(complaint.String()), err)
	}
	return string(printed), nil
}

func run(name string, args ...string) error {
	_, err := output(name, args...)
	return err
}
