package testgen

import "io"

// A printer lays values out as Validate expects them. Its first error sticks.
type printer struct {
	to      io.Writer
	buffer  []byte
	midLine bool
	err     error
}

func (p *printer) separate() {
	if p.midLine {
		p.buffer = append(p.buffer, ' ')
	}
	p.midLine = true
}

func (p *printer) number(value int64, decimals int) {
	p.separate()
	p.buffer = appendNumber(p.buffer, value, decimals)
	p.spill()
}

func (p *printer) letter(letter byte, startsWord bool) {
	if startsWord {
		p.separate()
	}
	p.buffer = append(p.buffer, letter)
	p.spill()
}

func (p *printer) endLine() {
	p.buffer, p.midLine = append(p.buffer, '\n'), false
	p.spill()
}

func (p *printer) spill() {
	if len(p.buffer) >= 64<<10 {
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
