package testgen

import "io"

// A printer lays values out as Validate expects them. Its first error sticks.
type printer struct {
	to      io.Writer
	buffer  []byte
	midLine bool
	held    bool // the text may still be taken back
	err     error
}

func (p *printer) separate() {
	if p.midLine {
		p.buffer = append(p.buffer, ' ')
	}
	p.midLine = true
}

func (p *printer) value(s *step, value int64) {
	if s.isLength() {
		return
	}
	p.separate()
	if s.words != nil {
		p.buffer = append(p.buffer, s.words[value]...)
	} else {
		p.buffer = appendNumber(p.buffer, value, s.decimals)
	}
	p.spill()
}

func (p *printer) letter(letter byte, startsWord bool) {
	if startsWord {
		p.separate()
	}
	p.buffer = append(p.buffer, letter)
	p.spill()
}

// finish writes the end mark of s, and ends the line if s is the last on it.
func (p *printer) finish(s *step) {
	if s.ending != nil {
		p.separate()
		p.buffer = append(p.buffer, s.ending.text...)
	}
	if s.endsLine && s.rows == nil && (p.midLine || !s.mayLackLine) {
		p.endLine()
	}
}

func (p *printer) endLine() {
	p.buffer = append(p.buffer, '\n')
	p.midLine = false
	p.spill()
}

func (p *printer) spill() {
	if len(p.buffer) >= 64<<10 && !p.held {
		p.err = p.flush()
	}
}

func (p *printer) flush() error {
	if p.err == nil {
		_, p.err = p.to.Write(p.buffer)
	}
	p.buffer = p.buffer[:0]
	return p.err
}
