package problemset

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// A reading is a limit with the words that it was read from. Its value is 0 if none is stated.
type reading[T time.Duration | units.Bytes] struct {
	value       T
	words, file string
}

// stated are the limits that one file gives to one problem.
type stated struct {
	time                  reading[time.Duration]
	memory, stack, source reading[units.Bytes]
	// doubts say where the words can be read in several ways.
	doubts []message.Text
}

func (s *stated) doubt(why message.Text) { s.doubts = append(s.doubts, why) }

// A round is one problem of a rounds.xml.
type round struct {
	Name   string `xml:"nume"`
	Time   string `xml:"limita_timp"`
	Memory string `xml:"limita_memorie"`
	Stack  string `xml:"limita_stiva"`
	Source string `xml:"limita_dimens_sursa"`
	paper  *paper
}

func (y *Year) readRounds(d *paper) {
	decoder := xml.NewDecoder(strings.NewReader(d.Text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for token, err := decoder.Token(); !errors.Is(err, io.EOF); token, err = decoder.Token() {
		r := round{paper: d}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "problema" {
			err = decoder.DecodeElement(&r, &start)
		}
		d.err = cmp.Or(d.err, err)
		if err != nil {
			return
		}
		if r.Name = fold(r.Name); r.Name != "" {
			y.rounds, y.known = append(y.rounds, r), append(y.known, r.Name)
		}
	}
}

func (r round) limits() (s stated) {
	s.time = readTag(&s, r, "limita_timp", r.Time, incoming.InUnit("ms", units.ParseTime))
	s.memory = readTag(&s, r, "limita_memorie", r.Memory, incoming.InUnit("MB", units.ParseBytes))
	s.stack = readTag(&s, r, "limita_stiva", r.Stack, incoming.InUnit("MB", units.ParseBytes))
	s.source = readTag(&s, r, "limita_dimens_sursa", r.Source, incoming.InUnit("KB", units.ParseBytes))
	return s
}

func readTag[T time.Duration | units.Bytes](
	s *stated, r round, tag, text string, parse func(string) (T, error),
) reading[T] {
	text = strings.TrimSpace(text)
	value, err := parse(text)
	if err != nil && text != "" {
		s.doubt(i18n.Text("import.olympiad.bad_limit", "file", r.paper.file.Name, "tag", tag, "why", err))
	}
	return reading[T]{value, fmt.Sprintf("<%s>%s", tag, text), r.paper.file.Name}
}
