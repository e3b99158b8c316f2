package explain

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/runner"
)

// -gl would print lines, but only a program that can read its own file does, so addresses are looked up here.
var pascalChecks = build.Variation{Flags: []string{"-O-", "-gw2", "-Cr", "-Co"}, Without: []string{"-Xs"}}

var (
	// The second form is that of a program that uses SysUtils.
	pascalFailure = regexp.MustCompile(`Runtime error (\d+) at \$|exception occurred at \$\w+:\n(\w+)`)
	pascalAddress = regexp.MustCompile(`(?m)^ +\$([0-9A-F]+)`)
	accumulation  = regexp.MustCompile(`(\w+)\s*:=\s*(\w+)\s*[-+*]`)
)

func examinePascal(ctx context.Context, q *inquiry, c Case) ([]Finding, error) {
	b, o, err := q.buildAndObserve(ctx, pascalChecks, c)
	stackFull := o.stackOverflow
	// The check of the stack has a limit of its own, which would stop a program that the judge lets pass.
	if err == nil && stackFull && c.Verdict != runner.OK {
		checks := pascalChecks
		checks.Last = []string{"-Ct"}
		b, o, err = q.buildAndObserve(ctx, checks, c)
	}
	if err != nil {
		return nil, err
	}
	// A failure is reported on standard output, unless that is closed.
	said := o.stderr + o.Output
	var lines []int
	for _, m := range pascalAddress.FindAllStringSubmatch(said, 64) {
		address, _ := strconv.ParseUint(m[1], 16, 64) // no line lies at 0
		lines = append(lines, b.locate(address-1)...)
	}
	var findings []Finding
	if line, times := repeated(lines); stackFull && times > 2 {
		return []Finding{about("", Recursion, line, "recursion")}, nil
	} else if len(lines) > 0 && !stackFull && q.source.has(lines[0]) {
		findings = q.pascalFault(group(pascalFailure, said), lines[0])
	}
	if c.Verdict == runner.MemoryLimit {
		findings = append(q.memory(b.variables, nil, stackFull), findings...)
	}
	return findings, nil
}

func (q *inquiry) pascalFault(failure string, line int) []Finding {
	code := q.source.line(line)
	switch failure {
	case "201", "ERangeError":
		// One check serves both an index and a value too large for its variable.
		if !strings.Contains(code, "[") {
			return []Finding{at(Overflow, line, "overflow_pascal")}
		}
		if m := accumulation.FindStringSubmatch(code); m != nil && strings.EqualFold(m[1], m[2]) {
			return []Finding{at(Overflow, line, "range_value")}
		}
		return []Finding{about(q.source.arrayAt(line, 0), Index, line, "range_index")}
	case "215", "EIntOverflow":
		return []Finding{at(Overflow, line, "overflow_pascal")}
	case "200", "208", "EDivByZero", "EZeroDivide":
		return []Finding{at(Division, line, "division")}
	case "204", "216", "EAccessViolation", "EInvalidPointer":
		return []Finding{at(Pointer, line, "pointer")}
	case "106":
		return []Finding{at(IO, line, "not_a_number")}
	case "2", "102", "103", "104", "105", "EInOutError":
		return []Finding{at(IO, line, "file_not_open")}
	case "207", "EInvalidOp":
		return []Finding{at(Exception, line, "exception_maths")}
	default:
		return nil
	}
}
