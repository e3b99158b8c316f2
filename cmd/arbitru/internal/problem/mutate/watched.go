package mutate

import (
	"fmt"
	"slices"
	"strings"
)

// The header is both C and C++. Like that of the switches, it declares no name that a solution could have.
const watchedHeader = `
static struct { long long times[5]; long double left, right, gap; } arbitru_seen[%[1]d];
extern int arbitru_sprintf(char *, const char *, ...) __asm__("sprintf");
extern long arbitru_write(int, const char *, unsigned long) __asm__("write");
static int arbitru_truth(int at, int holds) {
	arbitru_seen[at].times[holds ? 3 : 4]++;
	return holds;
}
static int arbitru_numbers(int at, long double left, long double right) {
	long double gap = left < right ? right - left : left - right;
	if (gap != gap) return 0;
	arbitru_seen[at].times[(left >= right) + (left > right)]++;
	if (gap > 0 && (arbitru_seen[at].gap == 0 || gap < arbitru_seen[at].gap))
		arbitru_seen[at].gap = gap, arbitru_seen[at].left = left, arbitru_seen[at].right = right;
	return 1;
}
__attribute__((destructor)) static void arbitru_report(void) {
	static char text[%[1]d * 200];
	char *end = text + arbitru_sprintf(text, "\n` + reportMark + `\n");
	for (int at = 0; at < %[1]d; at++) {
		long long *t = arbitru_seen[at].times;
		if (t[0] | t[1] | t[2] | t[3] | t[4])
			end += arbitru_sprintf(end, "%%d %%lld %%lld %%lld %%lld %%lld %%.17Lg %%.17Lg\n",
				at, t[0], t[1], t[2], t[3], t[4], arbitru_seen[at].left, arbitru_seen[at].right);
	}
	arbitru_write(2, text, end - text);
}
#ifdef __cplusplus
#define ARBITRU_AUTO auto
#define ARBITRU_NUMBER(value) arbitru_number(value, 0)
template <class T> auto arbitru_number(const T &value, int) -> decltype((long double)value) { return (long double)value; }
template <class T> long double arbitru_number(const T &, long) { return __builtin_nanl(""); }
#else
#define ARBITRU_AUTO __auto_type
#define ARBITRU_NUMBER(value) __builtin_choose_expr(__builtin_classify_type(value) == 5, __builtin_nanl(""), value)
#endif
`

// A watchWriter writes a source with a call round each decision.
type watchWriter struct {
	*Watcher
	out  strings.Builder
	line int
	// open is the innermost decision that is being written, or -1.
	open int
	// wrap writes a comparison, given its index.
	wrap func(int, Decision)
	// toTruth follows any other condition, to make it fit for an argument.
	toTruth string
}

func newWatchWriter(w *Watcher) *watchWriter {
	w.decisionOnLine = map[int]int{}
	return &watchWriter{Watcher: w, line: 1, open: -1}
}

func (w *watchWriter) print(format string, values ...any) {
	text := fmt.Sprintf(format, values...)
	w.out.WriteString(text)
	for range strings.Count(text, "\n") {
		w.line++
		if w.open >= 0 {
			w.decisionOnLine[w.line] = w.open
		}
	}
}

func (w *watchWriter) writeFrom(n *node, done int) {
	for _, child := range n.children {
		if child.start >= done {
			w.print("%s", w.root.text[done:child.start])
			w.writeNode(child)
			done = child.end
		}
	}
	w.print("%s", w.root.text[done:n.end])
}

// writeNode gives a decision lines of its own, so that a compiler's error names it.
func (w *watchWriter) writeNode(n *node) {
	i := slices.IndexFunc(w.Decisions, func(d Decision) bool { return d.at == n })
	if i < 0 {
		w.writeFrom(n, n.start)
		return
	}
	outer := w.open
	w.open = i
	w.print("(\n")
	if d := w.Decisions[i]; d.left != nil {
		w.wrap(i, d)
	} else {
		w.print("arbitru_truth(%d, (", i)
		w.writeFrom(n, n.start)
		w.print(")%s)", w.toTruth)
	}
	w.open = outer
	w.print("\n)")
}

// applied gives the code that makes a decision on two other values.
func (d Decision) applied(left, right string) string {
	if d.at.is("call_expression") {
		return fmt.Sprintf("%s(%s, %s)", d.at.get("function").text, left, right)
	}
	return left + " " + d.at.children[1].text + " " + right
}

func watchInC(watcher *Watcher) string {
	w := newWatchWriter(watcher)
	w.wrap = w.wrapInC
	w.toTruth = " ? 1 : 0"
	done := endOfIncludes(w.root)
	w.print("%s", w.root.text[:done])
	w.print(watchedHeader, len(w.Decisions)+1)
	w.writeFrom(w.root, done)
	return w.out.String()
}

func (w *watchWriter) wrapInC(i int, d Decision) {
	w.print("{")
	left := w.evaluateOnce(d.left, fmt.Sprint("arbitru_left", i))
	right := w.evaluateOnce(d.right, fmt.Sprint("arbitru_right", i))
	numbers := fmt.Sprintf("arbitru_numbers(%d, ARBITRU_NUMBER(%s), ARBITRU_NUMBER(%s))", i, left, right)
	if d.at.is("call_expression") {
		w.print("%s; %s; }", numbers, d.applied(left, right))
	} else {
		w.print("%s ? %s : !!arbitru_truth(%d, %[2]s); }", numbers, d.applied(left, right), i)
	}
}

// evaluateOnce keeps a side in a variable, and gives the code for its value. A 0 stays, as it may be a null pointer.
func (w *watchWriter) evaluateOnce(side *node, name string) string {
	if side.is("number_literal") {
		return side.text
	}
	w.print("ARBITRU_AUTO %s = (", name)
	w.writeNode(side)
	w.print(");")
	return name
}

const watchedProgram = `
def arbitru_watch(count, type=type, abs=abs, numbers=(int, float)):
    import atexit, os
    seen = [[0, 0, 0, 0, 0, 0, 0, 1e300] for _ in range(count)]
    def truth(at, value):
        seen[at][3 if value else 4] += 1
        return value
    def compare(at, left, right, decide):
        result = decide(left, right)
        if type(left) in numbers and type(right) in numbers and abs(left) < 1e300 > abs(right):
            course, gap = seen[at], abs(left - right)
            course[(left >= right) + (left > right)] += 1
            if 0 < gap < course[7]:
                course[5:] = left, right, gap
        elif type(result) is bool:
            truth(at, result)
        return result
    def report(enumerate=enumerate, any=any, tuple=tuple):
        lines = ["%%d %%d %%d %%d %%d %%d %%.17g %%.17g" %% tuple([at] + c[:7]) for at, c in enumerate(seen) if any(c[:5])]
        os.write(2, "\n".join(["", "` + reportMark + `"] + lines).encode())
    atexit.register(report)
    return truth, compare
arbitru_truth, arbitru_compare = arbitru_watch(%d)
exec(compile(bytes.fromhex("%x").decode(), "main.py", "exec"))
`

func watchInPython(watcher *Watcher) string {
	w := newWatchWriter(watcher)
	w.wrap = w.wrapInPython
	w.writeFrom(w.root, 0)
	return fmt.Sprintf(watchedProgram, len(w.Decisions), w.out.String())
}

func (w *watchWriter) wrapInPython(i int, d Decision) {
	w.print("arbitru_compare(%d, (", i)
	w.writeNode(d.left)
	w.print("), (")
	w.writeNode(d.right)
	w.print("), lambda arbitru_left, arbitru_right: %s)", d.applied("arbitru_left", "arbitru_right"))
}
