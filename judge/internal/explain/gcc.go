package explain

import (
	"context"
	_ "embed"
	"errors"
	"path"
	"slices"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/runner"
)

var (
	//go:embed probe/probe.c
	probeC string
	//go:embed probe/heap.c
	heapC string
	//go:embed probe/checks.c
	checksC string
)

const probeObject = "arbitru-probe.o"

// At -O1 no call becomes a jump, and the compiler still sees which variables have no value.
var gccChecks = build.Variation{
	Flags: append([]string{
		"-O1", "-g", "-D_GLIBCXX_ASSERTIONS", "-U_FORTIFY_SOURCE", "-D_FORTIFY_SOURCE=1",
		"-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent,return",
		"-fsanitize=float-cast-overflow", "-fstack-protector-strong", "-fasynchronous-unwind-tables",
		"-Wuninitialized", "-Wreturn-type", "-Wformat", "-Wno-unused-result", "-Wno-error",
	}, onlyGCC...),
	Last: []string{
		probeObject, "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=_ZNSirsERi,--wrap=_ZNSirsERs",
		"-Wl,--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info",
	},
	Without: []string{"-s"},
}

var onlyGCC = []string{
	"-fno-var-tracking", "-fsanitize=bounds-strict", "-Wmaybe-uninitialized", "-fno-diagnostics-show-caret",
}

// What a variable holds until the program gives it a value.
const (
	unfilled    = ""
	fillPattern = "-ftrivial-auto-var-init=pattern"
	fillZero    = "-ftrivial-auto-var-init=zero"
)

// A probing is a run of a build with the probe in it.
type probing struct {
	observation
	build  *checked
	events []event
}

func (q *inquiry) isC() bool { return path.Ext(q.Files.Main) == ".c" }

func (q *inquiry) probe(ctx context.Context, c Case, fill string) (probing, error) {
	text := probeC + heapC + checksC
	if !q.isC() {
		text = "#define CPLUSPLUS\n" + text
	}
	object, err := q.Builder.Object(ctx, q.Toolchain, text)
	if err != nil {
		return probing{}, err
	}
	v := gccChecks
	if fill != unfilled {
		v.Last = append(slices.Clip(v.Last), fill)
	}
	if q.Toolchain.Is("clang") {
		v = clangChecks(v)
		if fill == fillZero && !q.Toolchain.Is("clang 16") {
			v.Last = append(v.Last, clangZeroConsent)
		}
	}
	b, err := q.build(ctx, v, map[string]string{probeObject: string(object)})
	if err != nil {
		return probing{}, err
	}
	o, err := q.observe(ctx, b, c)
	return probing{o, b, readEvents(o.stderr, q.source, b.locate)}, err
}

func examineGCC(ctx context.Context, q *inquiry, c Case) ([]Finding, error) {
	if c.Verdict != runner.OK && c.Verdict != runner.RuntimeError {
		return q.examineLimit(ctx, c)
	}
	p, err := q.probe(ctx, c, fillPattern)
	var unset []Finding
	if _, refused := errors.AsType[*build.Error](err); refused {
		// GCC fills variables only from version 12.
		if p, err = q.probe(ctx, c, unfilled); err == nil {
			unset = q.surelyUnset(p.build)
		}
	} else if err == nil && p.build.halfRead() > 0 {
		// The pattern that fills variables would stay in the part that was not read, and other lines would be blamed
		// for it.
		if q.Failed > 0 {
			unset = []Finding{at(IO, p.build.halfRead(), "format")}
		}
		p, err = q.probe(ctx, c, fillZero)
	} else if err == nil {
		unset, p, err = q.unsetVariable(ctx, c, p)
	}
	if err != nil {
		return nil, err
	}
	findings := slices.Concat(unset, q.faults(p, c))
	// The judge's build may have dropped an endless loop that does nothing.
	if len(findings) == 0 && p.Verdict == runner.TimeLimit {
		for _, l := range cLoops(q.source) {
			if idleLoop.MatchString(q.source.line(l.first)) {
				return []Finding{at(Time, l.first, "time_idle")}, nil
			}
		}
	}
	if len(findings) == 0 && q.Failed > 0 {
		return q.suspicions(p.build, c), nil
	}
	return findings, nil
}

// examineLimit fills no variables, as that would itself take time and memory.
func (q *inquiry) examineLimit(ctx context.Context, c Case) ([]Finding, error) {
	p, err := q.probe(ctx, c, unfilled)
	if err != nil {
		return nil, err
	}
	var spent []Finding
	if c.Verdict == runner.MemoryLimit {
		spent = q.memory(p.build.variables, p.events, p.stackOverflow && !recursed(p.events))
	} else {
		spent = q.hotLoop(p.events, cLoops(q.source), c.Verdict)
	}
	unset, faults := q.surelyUnset(p.build), q.faults(p, c)
	// An overflow does not stop the program, so it is the cause only where it keeps a loop from ending.
	if len(spent) > 0 && len(faults) == 1 && faults[0].Kind == Overflow && faults[0].Line != spent[0].Line {
		return slices.Concat(unset, spent, faults), nil
	}
	return slices.Concat(unset, faults, spent), nil
}
