package report

import (
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/grading/homework"
)

func TestAPageReplacesOnlyItsOwn(t *testing.T) {
	present := []string{"Zoe.html"}
	var classes []ClassPrint
	for _, c := range []struct{ download, pupils, want string }{
		{"/a", "Ana|Dan", "Ana.html|Dan.html"},
		{"/b", "Ana|Dan", "Ana-2.html|Dan-2.html"},
		{"/a", "Ana|Dan|zoe", "Ana.html|Dan.html|zoe-2.html"},
		{"/a", "Ana|Eva", "Ana-3.html|Eva.html"},
		{"/c", "Ion#1|Ana#2", "Ion.html|Ana-4.html"},
		{"/c (1)", "Ion#1|Ana#2", "Ion.html|Ana-4.html"},
		{"/d", "Ștefan Pop (12)|../up|a?|A*|-rf", "Ștefan Pop (12).html|_._up.html|a_.html|A_-2.html|_rf.html"},
	} {
		var pupils []*homework.Pupil
		for pupil := range strings.SplitSeq(c.pupils, "|") {
			name, id, _ := strings.Cut(pupil, "#")
			pupils = append(pupils, &homework.Pupil{User: name, Name: name, ID: id})
		}
		var names []string
		names, classes = NewClassPrint(c.download, pupils).NamePages(pupils, present, classes)
		present = append(present, names...)
		if strings.Join(names, "|") != c.want {
			t.Errorf("%s in %s: %q", c.pupils, c.download, names)
		}
	}
}
