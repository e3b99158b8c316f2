package pattern

import "arbitru/testgen/internal/draw"

// Append adds a match to text. It has the wanted length, or one near it where
// the pattern skips lengths. The fills Min and Max take each set's first or last letter.
func (p *Pattern) Append(text []byte, source *draw.Source, length int64, fill draw.Fill) []byte {
	w := writer{text, source, fill}
	w.write(p.root, length)
	return w.text
}

type writer struct {
	text   []byte
	source *draw.Source
	fill   draw.Fill
}

// write returns the length that it gave n.
func (w *writer) write(n *node, length int64) int64 {
	start := len(w.text)
	length = min(max(length, n.shortest), n.longest)
	switch n.kind {
	case letter:
		w.letter(n.letters)
	case sequence:
		for i, part := range n.parts {
			var shortest, longest int64
			for _, later := range n.parts[i+1:] {
				shortest, longest = shortest+later.shortest, longest+later.longest
			}
			from := max(part.shortest, length-longest)
			length -= w.write(part, w.source.Between(from, max(from, min(part.longest, length-shortest))))
		}
	case choice:
		w.write(w.nearest(n.parts, length), length)
	case repetition:
		w.repeat(n, length)
	}
	return int64(len(w.text) - start)
}

func (w *writer) letter(letters string) {
	at := 0
	if w.fill == draw.Max {
		at = len(letters) - 1
	} else if w.fill != draw.Min && len(letters) > 1 {
		at = int(w.source.Below(uint64(len(letters))))
	}
	w.text = append(w.text, letters[at])
}

// nearest picks at random among the parts that come closest to the length.
func (w *writer) nearest(parts []*node, length int64) (chosen *node) {
	var best, ties int64
	for _, part := range parts {
		miss := max(part.shortest-length, length-part.longest, 0)
		if chosen == nil || miss < best {
			best = miss
			ties = 0
		}
		if miss == best {
			ties++
			if w.source.OneIn(uint64(ties)) {
				chosen = part
			}
		}
	}
	return chosen
}

func (w *writer) repeat(n *node, length int64) {
	body := n.parts[0]
	if body.kind == letter {
		for range length {
			w.letter(body.letters)
		}
		return
	}
	most := max(n.from, min(n.to, length/max(body.shortest, 1)))
	fewest := max(n.from, (length+body.longest-1)/max(body.longest, 1))
	for left := w.source.Between(min(fewest, most), most); left > 0; left-- {
		// Shares stay round the mean, or the first rounds would take everything.
		from := max(body.shortest, length-times(left-1, body.longest))
		to := min(body.longest, length-(left-1)*body.shortest, 2*(length/left)-body.shortest+1)
		length -= w.write(body, w.source.Between(from, max(from, to)))
	}
}
