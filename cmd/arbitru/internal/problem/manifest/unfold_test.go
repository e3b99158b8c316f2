package manifest

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestInlineTablesKeepTheirCommentsAndSpelling(t *testing.T) {
	m, err := Parse(`name = "a"
io = { input = "a.in" } # left alone
# the limits
limits = { time = '1s', memory = "2MB" } # tight
input.describe = """
n: 1..9 # small
""" # why
# the tests
tests = [ # two
  # the example
  { files = "#.in", points = 0 }, # agreed
  {}, {count = 2},
  # no more
]
solutions = [] # none
`)
	if err != nil {
		t.Fatal(err)
	}
	m.Set("limits", "memory", "4MB")
	m.Get("input", "describe")
	m.All("solutions")
	m.Add("tests", m.After("tests")).Set("count", 3)
	const want = `name = "a"
io = { input = "a.in" } # left alone

# none
# the limits
[limits]
time = '1s'
memory = '4MB' # tight

[input]
describe = """
n: 1..9 # small
""" # why

# the tests
# two
# the example
[[tests]]
files = "#.in"
points = 0 # agreed

[[tests]]

[[tests]]
count = 2
# no more

[[tests]]
count = 3
`
	if diff := cmp.Diff(want, m.String()); diff != "" {
		t.Error(diff)
	}
}

func TestWhatLoadsCanBeEdited(t *testing.T) {
	m, err := Read(fstest.MapFS{Name: {Data: []byte("\ufeffformat =\u00a01\r\nname\u202f= 'a'\u200b\r\n")}})
	if err != nil {
		t.Fatal(err)
	}
	if got := string(m.Bytes()); got != "format = 1\r\nname = 'a'\r\n" {
		t.Errorf("got %q", got)
	}
}
