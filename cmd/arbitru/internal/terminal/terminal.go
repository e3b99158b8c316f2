// Package terminal writes results for people and as JSON. Whatever it is given,
// no control character reaches the terminal. It computes nothing.
package terminal

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
	"golang.org/x/term"

	"arbitru/judge/bundle"
	"arbitru/problems/plaintext"
)

// Terminal is standard output for results, and standard error for progress and warnings.
type Terminal struct {
	out, log      *os.File
	colour, live  bool
	mu            sync.Mutex
	statusShown   bool
	statusPrinted time.Time
	err           error
}

// New uses colour only where out is a terminal and NO_COLOR is not set.
func New(out, log *os.File) *Terminal {
	capable := func(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }
	return &Terminal{
		out: out, log: log, colour: capable(out) && os.Getenv("NO_COLOR") == "",
		live: capable(log), statusPrinted: time.Now(),
	}
}

// Err returns the first failure to write a result.
func (t *Terminal) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err
}

func (t *Terminal) write(to *os.File, text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.statusShown {
		fmt.Fprint(t.log, "\r\x1b[K")
		t.statusShown = false
	}
	if text == "" {
		return
	}
	if _, err := io.WriteString(to, text); err != nil && to == t.out && t.err == nil {
		t.err = fmt.Errorf("print the result: %w", err)
	}
}

// Printf prints a result.
func (t *Terminal) Printf(format string, args ...any) {
	t.write(t.out, plaintext.Printable(fmt.Sprintf(format, args...)))
}

// Logf prints a warning or an error.
func (t *Terminal) Logf(format string, args ...any) {
	t.write(t.log, plaintext.Printable(fmt.Sprintf(format, args...)))
}

// Verbatim prints stored bytes exactly. On a terminal, control characters are made harmless.
func (t *Terminal) Verbatim(data []byte) {
	if !term.IsTerminal(int(t.out.Fd())) {
		t.write(t.out, string(data))
	} else if bundle.Is(data) {
		for _, file := range bundle.Texts("", data) {
			t.Line(Heading, "%s", file.Name)
			t.Printf("%s\n", file.Text)
		}
	} else if text, err := plaintext.Decode(data); err == nil {
		t.Printf("%s", text)
	} else {
		t.Printf("%s", data)
	}
}

// Statusf shows progress: on a terminal as one line that is rewritten, elsewhere as a line now and then.
func (t *Terminal) Statusf(format string, args ...any) {
	const quietFor = 10 * time.Second
	text := []rune(oneLine(fmt.Sprintf(format, args...)))
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.live {
		if width, _, err := term.GetSize(int(t.log.Fd())); err == nil && width > 1 {
			text = text[:min(len(text), width-1)]
		}
		fmt.Fprintf(t.log, "\r%s\x1b[K", string(text))
		t.statusShown = true
	} else if time.Since(t.statusPrinted) > quietFor {
		fmt.Fprintln(t.log, string(text))
		t.statusPrinted = time.Now()
	}
}

// ClearStatus removes the progress line.
func (t *Terminal) ClearStatus() { t.write(t.log, "") }

var lineBreaks = strings.NewReplacer("\n", " ", "\t", " ")

func oneLine(text string) string { return lineBreaks.Replace(plaintext.Printable(text)) }

// Tone is the colour of a text. The words must say the same without it.
type Tone color.Attribute

// The tones.
const (
	Plain   = Tone(color.Reset)
	Good    = Tone(color.FgGreen)
	Doubt   = Tone(color.FgYellow)
	Bad     = Tone(color.FgRed)
	Heading = Tone(color.Bold)
)

func (t *Terminal) paint(tone Tone, text string) string {
	if !t.colour || tone == Plain {
		return text
	}
	brush := color.New(color.Attribute(tone))
	brush.EnableColor()
	return brush.Sprint(text)
}

// Line prints one line of result in a tone.
func (t *Terminal) Line(tone Tone, format string, args ...any) {
	t.write(t.out, t.paint(tone, plaintext.Printable(fmt.Sprintf(format, args...)))+"\n")
}

// Block prints a text of several lines, indented.
func (t *Terminal) Block(text string) {
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		t.Printf("  %s\n", strings.TrimRight(line, "\r\n"))
	}
}

// JSON prints a value on one line.
func (t *Terminal) JSON(value any) { t.JSONLines(EncodeJSON(value)) }

// JSONLine is a value that is ready to print.
type JSONLine string

// JSONLines prints values that were encoded beforehand, in one write.
func (t *Terminal) JSONLines(lines ...JSONLine) {
	size := 0
	for _, line := range lines {
		size += len(line)
	}
	var all strings.Builder
	all.Grow(size)
	for _, line := range lines {
		all.WriteString(string(line))
	}
	t.write(t.out, all.String())
}

// EncodeJSON escapes all that a terminal would obey.
func EncodeJSON(value any) JSONLine {
	var encoded, safe strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a type that JSON cannot hold gets here
	}
	line := encoded.String()
	for at := indexObeyed(line); at >= 0; at = indexObeyed(line) {
		r, size := utf8.DecodeRuneInString(line[at:])
		fmt.Fprintf(&safe, `%s\u%04x`, line[:at], r)
		line = line[at+size:]
	}
	return JSONLine(safe.String() + line)
}

// indexObeyed finds the first of the control characters that JSON's encoder leaves as they are, or gives -1.
func indexObeyed(line string) int {
	// All of them are above '~', and going by bytes is far quicker than going by characters.
	plain := 0
	for plain < len(line) && line[plain] <= '~' {
		plain++
	}
	obeyed := func(r rune) bool { return r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if at := strings.IndexFunc(line[plain:], obeyed); at >= 0 {
		return plain + at
	}
	return -1
}

// Interactive reports whether there is someone to ask.
func (t *Terminal) Interactive() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// Confirm asks a question that "y" answers. A script, whose input is no terminal, is not asked.
func (t *Terminal) Confirm(ctx context.Context, format string, args ...any) bool {
	if !t.Interactive() {
		return true
	}
	t.Logf(format+" [y/N] ", args...)
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is no
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case word := <-answer:
		return word == "y" || word == "yes"
	case <-ctx.Done():
		return false
	}
}
