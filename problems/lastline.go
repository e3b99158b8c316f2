package problems

import (
	"bytes"
	"io"
	"io/fs"
	"strconv"

	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/plaintext"
)

// KnownFile is a file whose folder already knows its hash and how it ends, so that Load need not read it. That
// makes a large problem load at once.
type KnownFile interface {
	fs.File
	// SHA256 is that of the content, in hexadecimal.
	SHA256() string
	// LacksLineFeed is what plaintext.LacksLineFeed says of the content.
	LacksLineFeed() (bool, error)
}

// readLastLine marks an input whose last line has no line feed, if programs must get it that way. They must when it
// came with an answer, which was worked out on those very bytes and may count them.
func (l *loader) readLastLine(t tomlfile.Table, file *testFile) {
	if file.answer == "" || l.Description != nil || l.finalLineFeed || t.Err() != nil {
		return
	}
	lacks, err := lacksLineFeed(l.FS, file.input)
	if err != nil {
		t.Fail("files", "loader.bad_file", "key", "files", "file", strconv.Quote(file.input), "why", err)
	}
	if lacks {
		// Another problem may add the line feed to the same file. Tests are cached by recipe, so the two recipes
		// must differ.
		file.unended = true
		file.inputDigest = digestOf("unended", file.inputDigest)
	}
}

func lacksLineFeed(folder fs.FS, name string) (bool, error) {
	file, err := folder.Open(name)
	if err != nil {
		return false, err
	}
	defer file.Close()
	if known, is := file.(KnownFile); is {
		return known.LacksLineFeed()
	}
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	content, seeks := file.(io.ReaderAt)
	if !seeks {
		data, err := io.ReadAll(io.LimitReader(file, int64(maxTestFile)))
		if err != nil {
			return false, err
		}
		content = bytes.NewReader(data)
	}
	return plaintext.LacksLineFeed(io.NewSectionReader(content, 0, info.Size()))
}
