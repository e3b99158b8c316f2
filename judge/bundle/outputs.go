package bundle

import (
	"path"
	"strings"

	"arbitru/judge/message"
)

// OutputName gives the name under which a file counts as an output, or "" if it is none.
func OutputName(name string) string {
	// Notepad adds .txt to what it saves.
	if name = strings.TrimSuffix(strings.ToLower(path.Base(name)), ".txt"); path.Ext(name) != ".out" {
		return ""
	}
	return name
}

// PackOutputs bundles the outputs among files, whatever folders they lie in.
func PackOutputs(files []File) ([]byte, error) {
	var kept []File
	for _, f := range files {
		if name := OutputName(f.Name); name != "" {
			kept = append(kept, File{name, f.Data})
		}
	}
	if len(kept) == 0 {
		return nil, &Error{message.New("bundle.no_outputs")}
	}
	return outputs.pack(kept)
}
