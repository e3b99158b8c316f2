package tomlfile

import "arbitru/judge/message"

// Fault is a mistake in a file, with where it is.
type Fault struct {
	File string
	Line int
	// Table and Key name the key at fault, such as "limits" and "time". Table is "" at the top of the file.
	// Both are "" if the fault is not of one table.
	Table, Key string
	// Written is the key's value, if that is one text or number.
	Written string
	Reason  message.Text
}

// Message gives the file, the line and the reason.
func (f *Fault) Message() message.Text {
	return message.With("toml.at_line", "file", f.File, "line", f.Line, "why", f.Reason)
}

// Error gives Message in English.
func (f *Fault) Error() string { return f.Message().Clauses() }
