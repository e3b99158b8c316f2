package bank

import (
	"strings"

	"arbitru/judge/message"
)

// isProse reports whether a stored text is English, as earlier releases stored it where there are now codes.
func isProse(stored message.Text) bool { return !strings.HasPrefix(string(stored), `{"code":`) }

// quotedIfProse makes one message of such a text, however many lines it has.
func quotedIfProse(stored message.Text) message.Text {
	if isProse(stored) {
		return message.Quote(string(stored))
	}
	return stored
}

// quoteProse applies quotedIfProse to each of the texts, in place.
func quoteProse(stored []message.Text) {
	for i, text := range stored {
		stored[i] = quotedIfProse(text)
	}
}
