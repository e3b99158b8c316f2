package stream

import "errors"

// Start is a writer that keeps the first bytes that it is given.
type Start struct {
	Bytes []byte
	Most  int
	// Strict makes it fail when it is given more. Otherwise it drops the rest.
	Strict bool
}

var errTooLong = errors.New("it is too long")

func (s *Start) Write(data []byte) (int, error) {
	room := s.Most - len(s.Bytes)
	if s.Strict && len(data) > room {
		return 0, errTooLong
	}
	s.Bytes = append(s.Bytes, data[:min(len(data), room)]...)
	return len(data), nil
}
