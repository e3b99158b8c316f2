package problems

import (
	"crypto/sha256"
	"io"
	"strings"

	"arbitru/problems/plaintext"
)

// ChangedInputs lists the inputs of an output task that are different, under the same name, in a later version.
// An output that a pupil made for one of them would be wrong there. It runs no program, so it lists an input
// whenever a generator or a validator that it depends on has changed.
func ChangedInputs(before, after *Problem) (names []string) {
	held := map[string]Test{}
	for _, test := range before.Tests(before.Seed) {
		if test.Stem != "" {
			held[strings.ToLower(test.Stem)] = test
		}
	}
	for _, test := range after.Tests(after.Seed) {
		old, found := held[strings.ToLower(test.Stem)]
		if !found || before.inputKey(old) == after.inputKey(test) {
			continue
		}
		oldSum, known := before.inputSum(old)
		newSum, alsoKnown := after.inputSum(test)
		if !known || !alsoKnown || oldSum != newSum {
			names = append(names, test.Stem+".in")
		}
	}
	return names
}

// inputKey is equal for two tests only if their inputs are.
func (p *Problem) inputKey(test Test) string {
	if test.Redraws {
		return test.Recipe + p.Validator.Digest
	}
	return test.Recipe
}

// inputSum hashes an input, if it can be had without running a program.
func (p *Problem) inputSum(test Test) (sum string, known bool) {
	hash := sha256.New()
	var err error
	switch {
	case test.InputFile != "":
		err = p.copyEnded(hash, test.InputFile)
	case test.Draw != nil && !test.Redraws:
		err = test.Draw(hash, 0)
	default:
		return "", false
	}
	return string(hash.Sum(nil)), err == nil
}

// copyEnded copies a file in one encoding and with one kind of line end, since an editor may change those unasked.
func (p *Problem) copyEnded(to io.Writer, name string) error {
	file, err := p.FS.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return plaintext.Copy(to, file, p.Description != nil)
}
