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
		t.Fail(key, "there is no validator to take these; remove them, or write validator under [input]")
	} else if !closed || len(text) > 4096 || strings.ContainsRune(text, 0) {
		t.Fail(key, "%s must have closed quotes and stay within 4096 bytes; write them like \"--group small\"", key)
	}
	return args
}
