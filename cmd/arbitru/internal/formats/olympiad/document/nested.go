package document

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"regexp"
	"slices"

	"github.com/richardlehane/mscfb"
)

// The converters of .doc files know no table inside another, and take each of its cells for a paragraph, so a grid
// becomes one column. They are therefore given a copy in which those cells end with a sign, and the paragraphs that end
// with that sign are then joined. The offsets and codes here are those of Microsoft's specification MS-DOC.

// cellSign has the same number in Unicode and in the code page of Word's one-byte text.
const cellSign = '¤'

var (
	signedParagraph = regexp.MustCompile(`(?s)¤(.*?)</p>`)
	signedLine      = regexp.MustCompile(`¤\s*`)
)

// joinInnerCells puts each row of an inner table on one line, in wv's markup or in antiword's.
func joinInnerCells(markup string) string {
	return signedLine.ReplaceAllString(signedParagraph.ReplaceAllString(markup, " $1"), " ")
}

// signInnerCells returns a copy of a .doc with those signs. It returns nil if it finds no inner table.
func signInnerCells(data []byte) []byte {
	signed := &fileInMemory{data: bytes.Clone(data)}
	streams := streamsOf(signed)
	const flagsAt, usesSecondTable = 0x0b, 0x02
	body := contentOf(streams["WordDocument"], len(data))
	table := "0Table"
	if len(body) > flagsAt && body[flagsAt]&usesSecondTable != 0 {
		table = "1Table"
	}
	var marks []int
	for _, page := range paragraphPages(body, contentOf(streams[table], len(data))) {
		marks = append(marks, innerCellMarks(body, page)...)
	}
	if marks == nil {
		return nil
	}
	for _, at := range marks {
		body[at] = cellSign
	}
	if _, err := streams["WordDocument"].WriteAt(body, 0); err != nil {
		return nil
	}
	return signed.data
}

// streamsOf gives a file's own streams by name. A damaged file has none, and is left for the converter to refuse.
func streamsOf(file *fileInMemory) map[string]*mscfb.File {
	streams := map[string]*mscfb.File{}
	// The library needs memory for the square of a directory's size, and a real one is small.
	const largestDirectory = 256 << 10
	file.allowance = largestDirectory
	compound, err := mscfb.New(file)
	if err != nil {
		return streams
	}
	file.allowance = math.MaxInt
	for _, stream := range compound.File {
		if len(stream.Path) == 0 {
			streams[stream.Name] = stream
		}
	}
	return streams
}

func contentOf(stream *mscfb.File, most int) []byte {
	if stream == nil || stream.Size < 0 || stream.Size > int64(most) {
		return nil
	}
	content := make([]byte, stream.Size)
	if _, err := stream.ReadAt(content, 0); err != nil {
		return nil
	}
	return content
}

// part is empty if it would reach outside the data.
func part(data []byte, start, length int) []byte {
	if start < 0 || length < 0 || start+length > len(data) {
		return nil
	}
	return data[start : start+length]
}

// number reads the four bytes at an offset. It is 0 outside the data.
func number(data []byte, at int) int {
	if four := part(data, at, 4); four != nil {
		return int(binary.LittleEndian.Uint32(four))
	}
	return 0
}

const pageSize = 512

// paragraphPages lists the pages that hold the paragraphs' properties. Their index has n+1 offsets, then n page numbers.
func paragraphPages(body, table []byte) (pages [][]byte) {
	const indexAt, indexSizeAt, pageNumberBits = 0x102, 0x106, 1<<22 - 1
	index := part(table, number(body, indexAt), number(body, indexSizeAt))
	count := min((len(index)-4)/8, len(body)/pageSize)
	for i := range count {
		pageNumber := number(index, 4*(count+1+i)) & pageNumberBits
		if page := part(body, pageNumber*pageSize, pageSize); page != nil {
			pages = append(pages, page)
		}
	}
	return pages
}

// innerCellMarks finds in the body the paragraph marks that end an inner table's cells, for one page of properties.
// The page has n+1 offsets in the body, then n entries that say where in the page each paragraph's properties are.
func innerCellMarks(body, page []byte) (marks []int) {
	const entrySize = 13
	endsCell, endsRow := []byte{0x4b, 0x24, 1}, []byte{0x4c, 0x24, 1}
	count := int(page[pageSize-1])
	entries := part(page, 4*(count+1), entrySize*count)
	for i, entry := range slices.Collect(slices.Chunk(entries, entrySize)) {
		properties := propertiesAt(page, 2*int(entry[0]))
		if !bytes.Contains(properties, endsCell) || bytes.Contains(properties, endsRow) {
			continue
		}
		// A character has one byte or two.
		switch end := number(page, 4*(i+1)); {
		case string(part(body, end-2, 2)) == "\r\x00":
			marks = append(marks, end-2)
		case string(part(body, end-1, 1)) == "\r":
			marks = append(marks, end-1)
		}
	}
	return marks
}

// propertiesAt reads a list whose length, in pairs of bytes, is in its first byte, or in its second if that is 0.
func propertiesAt(page []byte, at int) []byte {
	switch {
	case at == 0:
		return nil
	case page[at] == 0:
		return part(page, at+2, 2*int(page[at+1]))
	default:
		return part(page, at+1, 2*int(page[at])-1)
	}
}

// A fileInMemory can be written over, but never grows.
type fileInMemory struct {
	data []byte
	// allowance is how many more bytes may be read.
	allowance int
}

func (f *fileInMemory) ReadAt(into []byte, at int64) (int, error) {
	if len(into) > f.allowance {
		return 0, io.ErrUnexpectedEOF
	}
	f.allowance -= len(into)
	return bytes.NewReader(f.data).ReadAt(into, at)
}

func (f *fileInMemory) WriteAt(from []byte, at int64) (int, error) {
	place := part(f.data, int(at), len(from))
	if place == nil {
		return 0, io.ErrShortWrite
	}
	return copy(place, from), nil
}
