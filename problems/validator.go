package problems

import (
	"strings"

	"arbitru/problems/internal/tomlfile"
)

// InputMark stands, among a validator's arguments, for a file that holds the input.
const InputMark = "{input}"

func (l *loader) readValidatorArgs(t tomlfile.Table) []string {
	const key = "validator_args"
	text := t.Text(key)
	args, closed := splitCommand(text)
	if t.Has(key) && l.Validator == nil {
		t.Fail(key, "loader.no_validator")
	} else if !closed || len(text) > 4096 || strings.ContainsRune(text, 0) {
		t.Fail(key, "loader.bad_validator_args", "key", key)
	}
	return args
}
