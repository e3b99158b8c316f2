package build

import (
	"strings"

	"arbitru/judge/message"
)

// WithLog puts what a program printed, if anything, on the lines under a message.
func WithLog(why message.Text, log string) message.Text {
	log = strings.TrimRight(log, " \t\r\n")
	if log == "" {
		return why
	}
	return message.With("setter.with_log", "why", why, "log", log)
}

// WithoutLog undoes WithLog.
func WithoutLog(text message.Text) message.Text {
	if text.Code() == "setter.with_log" {
		return message.Text(text.Arg("why"))
	}
	return text
}
