package bank

import (
	"strings"

	"arbitru/judge/message"
)

// quotedIfProse reads a stored text. Earlier releases stored English prose where there are now codes.
func quotedIfProse(stored message.Text) message.Text {
	if strings.HasPrefix(string(stored), `{"code":`) {
		return stored
	}
	return message.Quote(string(stored))
}

// quoteProse applies quotedIfProse to each of the texts, in place.
func quoteProse(stored []message.Text) {
	for i, text := range stored {
		stored[i] = quotedIfProse(text)
	}
}
