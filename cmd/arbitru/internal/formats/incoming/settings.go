package incoming

import (
	"regexp"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
)

// Settings are the keys of a file, with their values as text. Reading a key removes it, and the first fault is kept.
type Settings struct {
	File   string
	Values map[string]string
	Err    error
}

// Take removes a key and returns its value, which is "" if the key is absent.
func (s *Settings) Take(key string) string {
	defer delete(s.Values, key)
	return s.Values[key]
}

// Fail records a fault in a key's value, unless err is nil or there is already one.
func (s *Settings) Fail(key string, err error) {
	if err != nil && s.Err == nil {
		s.Err = i18n.Fail("import.refusal.bad_setting", "file", s.File, "key", key, "why", err)
	}
}

// Setting returns the zero value for a key that is absent or empty.
func Setting[T any](s *Settings, key string, parse func(string) (T, error)) (value T) {
	if text := s.Take(key); text != "" {
		var err error
		value, err = parse(text)
		s.Fail(key, err)
	}
	return value
}

var bareNumber = regexp.MustCompile(`^\d*[.,]?\d+$`)

// InUnit reads a bare number in the format's own unit. The added zeros keep 1.250 from looking like thousands.
func InUnit[T any](unit string, parse func(string) (T, error)) func(string) (T, error) {
	return func(text string) (T, error) {
		if !bareNumber.MatchString(text) {
			return parse(text)
		}
		if at := strings.IndexAny(text, ".,"); at >= 0 && len(text)-at == len(".250") {
			text += "0"
		}
		return parse(text + unit)
	}
}
