package judge

import (
	"strings"
	"testing"
)

// doubler sends the input's number, and wants twice that back.
const doubler = `#include <stdio.h>
	#include <stdlib.h>
	#include <time.h>
	int main(int argc, char **argv) {
		int n, got;
		fscanf(fopen(argv[1], "r"), "%d", &n);
		BEFORE;
		printf("%d\n", n);
		fflush(stdout);
		if (scanf("%d", &got) != 1 || got != 2 * n) { puts("-1"); return WRONG; }
		FILE *transcript = fopen(argv[2], "w");
		if (transcript) fprintf(transcript, "%d\n", got);
		return RIGHT;
	}`

func conversed(t *testing.T, j *Local, check, before, body string) Judgement {
	codes := strings.NewReplacer("BEFORE", before, "WRONG", "1", "RIGHT", "0")
	if strings.Contains(check, "kattis") {
		codes = strings.NewReplacer("BEFORE", before, "WRONG", "43", "RIGHT", "42")
	}
	p := problem(t, "1.in", "21\n", "i.c", codes.Replace(doubler),
		"half.c", `#include <stdio.h>
			int main(int n, char **v) { fscanf(fopen(v[2], "r"), "%d", &n); fprintf(stderr, "points %f", n / 84.0); return 7; }`,
		"problem.toml", "name = 'twice'\nlimits = {time = '0.2s', memory = '32MB'}\ntests = [{files = '1.in'}]\n[check]\ninteractor = 'i.c'\n"+check)
	return judged(t, j, p, source("a.c", `#include <stdio.h>
		#include <stdlib.h>
		#include <sys/mman.h>
		int n;
		void say(int times) { scanf("%d", &n); printf("%d\n", times * n); fflush(stdout); }
		int main(void) { `+body+` }`))
}

func TestConfinedInteraction(t *testing.T) {
	if got := conversed(t, open(t), "protocol = 'kattis'", "", "say(2);"); got.Verdict != Accepted {
		t.Errorf("%s: %s", got.Verdict, got.Notes.Lines())
	}
}

func TestInteractionWhicheverSideEndsFirst(t *testing.T) {
	slow(t)
	j := open(t)
	for _, protocol := range []string{"protocol = 'kattis'", "protocol = 'testlib'"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			for body, want := range map[string]Verdict{
				"say(2);":                              Accepted,
				"say(2); while (getchar() != EOF);":    Accepted,
				"say(3);":                              WrongAnswer,
				"":                                     WrongAnswer,
				"say(3); abort();":                     WrongAnswer,
				"say(3); for (;;);":                    WrongAnswer,
				"for (;;) puts(\"0\");":                WrongAnswer,
				"abort();":                             RuntimeError,
				"say(2); return 1;":                    RuntimeError,
				"for (;;);":                            TimeLimit,
				"say(2); for (;;);":                    TimeLimit,
				`scanf("%d", &n); puts("42"); say(2);`: TimeLimit,
				// So many calls make the meter start the conversation again.
				"for (int i = 0; i < 999; i++) munmap(mmap(0, 1, 0, 0x22, -1, 0), 1); say(2);": Accepted,
			} {
				if got := conversed(t, j, protocol, "", body); got.Verdict != want {
					t.Errorf("%s: %s %s %+v, want %s", body, got.Verdict, got.Notes.Lines(), got.Tests, want)
				}
			}
		})
	}
}

func TestInteractorsOwnFaults(t *testing.T) {
	slow(t)
	j := open(t)
	if got := conversed(t, j, "protocol = 'kattis'", "abort()", "say(2);"); got.Verdict != JudgeError {
		t.Errorf("a crashing interactor: %s", got.Verdict)
	}
	if got := conversed(t, j, "protocol = 'kattis'", "while (clock() < 1600000)", "say(2);"); got.Verdict != Accepted {
		t.Errorf("a slow interactor: %s %s", got.Verdict, got.Notes.Lines())
	}
}

func TestCheckerAfterATestlibInteractor(t *testing.T) {
	if got := conversed(t, open(t), "protocol = 'testlib'\nprogram = 'half.c'", "", "say(2);"); got.Score.String() != "50" {
		t.Errorf("%s %v: %s", got.Verdict, got.Score, got.Notes.Lines())
	}
}
