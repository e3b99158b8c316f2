package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

const (
	enter     = '\r'
	escape    = '\x1b'
	backspace = '\x7f'
	// patience is how long a question, or a new password, stays on a screen that no one touches.
	patience     = 2 * time.Minute
	longestReply = 40
)

var errLeft = errors.New("the teacher left the question")

type keyboard struct{ keys chan byte }

// openKeyboard turns off the keys that would stop or end the console.
func openKeyboard() (*keyboard, error) {
	if _, err := term.MakeRaw(int(os.Stdin.Fd())); err != nil {
		return nil, err
	}
	k := &keyboard{keys: make(chan byte)}
	go k.listen()
	return k, nil
}

func (k *keyboard) listen() {
	read := make([]byte, 256)
	for {
		count, err := os.Stdin.Read(read)
		if err != nil {
			os.Exit(1) // the console is started again, with its terminal opened afresh
		}
		// A key such as an arrow comes as Escape and more, and none of that is meant.
		if count > 1 && read[0] == escape {
			continue
		}
		for _, key := range read[:count] {
			k.keys <- key
		}
	}
}

func (k *keyboard) next(wait time.Duration) (key byte, pressed bool) {
	select {
	case key := <-k.keys:
		return key, true
	case <-time.After(wait):
		return 0, false
	}
}

// ask shows a question until a reply is typed that take accepts. It gives errLeft for Escape, or if no one replies.
func (c *console) ask(take func(reply string) error, question ...paragraph) error {
	var typed string
	var refused []paragraph
	for {
		below := []paragraph{verbatim(good, "> "+typed+"_"), say(quiet, i18n.Text("machine.keys.reply"))}
		c.draw(slices.Concat(question, below, refused)...)
		switch key, pressed := c.next(patience); {
		case !pressed || key == escape:
			return errLeft
		case key == enter:
			err := take(strings.TrimSpace(typed))
			if err == nil {
				return nil
			}
			refused = []paragraph{say(fault, message.TextOf(err))}
		case key == backspace:
			typed = typed[:max(0, len(typed)-1)]
		case key >= ' ' && key <= '~' && len(typed) < longestReply:
			typed += string(key)
		}
	}
}

// confirm needs a word, so that no stray key changes anything.
func (c *console) confirm(question ...paragraph) error {
	isYes := func(reply string) error {
		if strings.EqualFold(reply, "da") || strings.EqualFold(reply, "yes") {
			return nil
		}
		return i18n.Refuse(i18n.Invalid, "machine.keys.not_yes")
	}
	return c.ask(isYes, append(question, say(plain, i18n.Text("machine.keys.type_yes")))...)
}

// pick gives the place of the choice whose number is typed.
func (c *console) pick(question paragraph, choices []string) (place int, err error) {
	var list []string
	for i, choice := range choices {
		list = append(list, fmt.Sprintf("%2d  %s", i+1, choice))
	}
	err = c.ask(func(reply string) error {
		number, err := strconv.Atoi(reply)
		if err != nil || number < 1 || number > len(choices) {
			return i18n.Refuse(i18n.Invalid, "machine.keys.not_listed")
		}
		place = number - 1
		return nil
	}, question, verbatim(plain, strings.Join(list, "\n")))
	return place, err
}

// tell shows something until a key is pressed.
func (c *console) tell(news ...paragraph) {
	c.draw(append(news, say(quiet, i18n.Text("machine.keys.any")))...)
	c.next(patience)
}
