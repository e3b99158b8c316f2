package advice

import (
	"slices"
	"strings"

	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Traces are the clues to where a program wrote, when its output is missing or empty.
type Traces struct {
	// Exists is set if the output is there, and Printed if the program wrote to the screen in place of a file.
	Exists, Printed bool
	Created         []string
}

// OnNoOutput says where the output went instead. outputFile is empty where the problem uses the standard streams.
func OnNoOutput(outputFile string, t Traces) message.Text {
	var other string
	if len(t.Created) > 0 {
		nearest := slices.IndexFunc(t.Created, func(name string) bool { return strings.EqualFold(name, outputFile) })
		// The program chose this name, so it must not start a line of its own.
		other = strings.ReplaceAll(stream.Shorten(t.Created[max(nearest, 0)], 80), "\n", `\n`)
	}
	file, used := message.Public("file", outputFile), message.Secret("used", other)
	switch {
	case outputFile == "" && other != "":
		return message.New("advice.prints_to_screen", used)
	case outputFile == "":
		return message.New("advice.printed_nothing")
	case t.Exists && t.Printed:
		return message.New("advice.empty_but_printed", file)
	case t.Exists:
		return message.New("advice.empty", file)
	case other != "":
		return message.New("advice.wrote_wrong_file", file, used, NameRule(other, outputFile))
	case t.Printed:
		return message.New("advice.not_created_but_printed", file)
	default:
		return message.New("advice.not_created", file)
	}
}

// OnMemory tells of a program that passes here but might not at another judge.
func OnMemory(globals, peak, limit units.Bytes) (warnings message.Text) {
	if peak > limit {
		return ""
	}
	stated := message.Public("limit", limit)
	if globals > limit {
		warnings += message.New("advice.large_globals", message.Public("kilobytes", int64(globals/units.KiB)), stated)
	}
	if peak*10 > limit*9 {
		warnings += message.New("advice.near_memory_limit", message.Secret("kilobytes", int64(peak/units.KiB)), stated)
	}
	return warnings
}
