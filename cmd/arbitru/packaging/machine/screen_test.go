package machine

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const glyphWidth, glyphHeight = 10, 20

// A font gives the letter that has a shape. The screen is read with it, so a letter that it lacks is noticed.
type font map[[glyphHeight]uint16]rune

// fontOf reads the console's font, which is in the format PSF 2.
func fontOf(t *testing.T, system string) font {
	const path = "usr/share/consolefonts/Lat2-TerminusBold20x10.psf.gz"
	debian := layer(t, system, "1-debian.squashfs")
	defer os.Remove(debian)
	file := must(gzip.NewReader(strings.NewReader(output("unsquashfs", "-cat", debian, path))))
	var header struct{ Magic, Version, Size, Flags, Count, GlyphSize, Height, Width uint32 }
	check(binary.Read(file, binary.LittleEndian, &header))
	shapes := make([][glyphHeight]uint16, header.Count)
	check(binary.Read(file, binary.BigEndian, shapes))
	f := font{}
	for i, letters := range bytes.Split(must(io.ReadAll(file)), []byte{0xff})[:header.Count] {
		for _, letter := range string(letters) {
			// One shape serves several letters. Ours are the lowest, or Romanian.
			if known, taken := f[shapes[i]]; !taken || letter < known || strings.ContainsRune("ășțȘȚ", letter) {
				f[shapes[i]] = letter
			}
		}
	}
	return f
}

func (f font) letterAt(screen image.Image, column, row int) rune {
	var shape [glyphHeight]uint16
	for y := range glyphHeight {
		for x := range glyphWidth {
			if r, g, b, _ := screen.At(column*glyphWidth+x, row*glyphHeight+y).RGBA(); r+g+b > 0 {
				shape[y] |= 0x8000 >> x
			}
		}
	}
	if letter, known := f[shape]; known {
		return letter
	}
	return '?'
}

// text gives the screen's rows, then its left half and its right half, each as one line.
func (m *vm) text() string {
	m.monitor("screendump " + m.folder + "/screen.png -f png")
	screen := must(png.Decode(bytes.NewReader(must(os.ReadFile(m.folder + "/screen.png")))))
	columns := screen.Bounds().Dx() / glyphWidth
	var rows, left, right []string
	for row := range screen.Bounds().Dy() / glyphHeight {
		var line []rune
		for column := range columns {
			line = append(line, m.font.letterAt(screen, column, row))
		}
		rows = append(rows, string(line))
		left = append(left, strings.Fields(string(line[:columns/2]))...)
		right = append(right, strings.Fields(string(line[columns/2:]))...)
	}
	return strings.Join(append(rows, strings.Join(left, " "), strings.Join(right, " ")), "\n")
}

// see waits for each pattern, and gives what the last one captured.
func (m *vm) see(patterns ...string) (captured string) {
	m.Helper()
	for _, pattern := range patterns {
		eventually(m.T, pattern, func() (string, bool) {
			text := m.text()
			if strings.Contains(text, "That did not work") {
				m.Fatal(text)
			}
			match := regexp.MustCompile(pattern).FindStringSubmatch(text)
			if match != nil {
				captured = match[len(match)-1]
			}
			return text, match != nil
		})
	}
	return captured
}

func (m *vm) picture(name string) {
	if *screens != "" {
		m.monitor("screendump " + filepath.Join(*screens, name+".png") + " -f png")
	}
}
