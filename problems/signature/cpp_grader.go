package signature

import "fmt"

func (f *function) cppGrader() string {
	var run script
	if f.InputFile != "" {
		run.add(`if (!freopen(%q, "r", stdin)) abort();`, f.InputFile)
	}
	if f.OutputFile != "" {
		run.add(`if (!freopen(%q, "w", stdout)) abort();`, f.OutputFile)
	}
	run.add("Reader in;")
	for _, p := range f.inputs {
		f.cppRead(&run, p)
	}
	run.add("in.finish();")
	for _, p := range f.parameters {
		if p.item == nil {
			f.cppDeclare(&run, p, f.outputRoom(p))
		}
	}
	call := "arbitru_call(" + listOf(f.parameters, f.cppArgument) + ");"
	if f.result != nil {
		call = "auto result = " + call
	}
	run.add("%s", call)
	f.cppWrite(&run)
	return f.fill("grader.cpp", map[string]any{
		"CallFile": CallFile, "CallPrototype": f.callPrototype(), "Prototype": f.prototype("std::", f.variable),
		"FirstIndex": f.firstIndex(), "Statements": run,
	})
}

func (f *function) cppArgument(p *parameter) string {
	if p.raw {
		return f.variable(p) + ".at"
	}
	return f.variable(p)
}

// cppDeclare makes an empty value. count is how many values, or rows, a raw one must have room for.
func (f *function) cppDeclare(run *script, p *parameter, count string) {
	switch {
	case !p.raw:
		run.add("%s %s{};", p.cppType("std::"), f.variable(p))
	case p.rank == 2:
		run.add("Array<%s[%d]> %s(%s, %d);", p.cpp, p.columns(), f.variable(p), count, p.leastRoom())
	default:
		run.add("Array<%s> %s(%s, %d);", p.cpp, f.variable(p), count, p.leastRoom())
	}
}

// outputRoom is an expression for the values, or the rows, that an array which is not read must have room for.
func (f *function) outputRoom(p *parameter) string {
	switch {
	case p.after != nil && !p.after[0].varies():
		return f.sizeIn(p.after[0])
	case p.isArray() && p.rank == 2:
		return fmt.Sprint("4 * in.bytes / ", p.columns())
	default:
		return "4 * in.bytes"
	}
}

// leastRoom is the values, or the rows, that the signature promises a raw parameter.
func (p *parameter) leastRoom() (room int64) {
	if p.declared != nil {
		room = p.declared[0]
	}
	// A matrix may be transposed, so it has as many rows as columns.
	if p.rank == 2 {
		room = max(room, min(p.columns(), mostDeclared/p.columns()))
	}
	if p.after != nil {
		room = max(room, p.after[0].fixed)
	}
	return room
}

// cppValue is an expression that reads one value.
func (p *parameter) cppValue() string {
	reader := map[kind]string{fractional: "real", letter: "letter"}[p.kind]
	switch p.kind {
	case integer, truth:
		reader = "integer<" + p.cpp + ">"
	case text:
		reader = p.textReader()
	}
	return fmt.Sprintf("in.%s(%q)", reader, p.name)
}

func (f *function) cppRead(run *script, p *parameter) {
	variable := f.variable(p)
	if p.rank == 0 && p.raw {
		run.add("Array<char> %s = characters(%s, %d);", variable, p.cppValue(), p.leastRoom())
		return
	}
	if p.rank == 0 {
		run.add("%s %s = %s;", p.cppType("std::"), variable, p.cppValue())
		return
	}
	rows := f.sizeIn(p.before[0])
	run.add("in.length(%s, longest, %q);", rows, p.name)
	target := variable + "[i]"
	if p.raw {
		f.cppDeclare(run, p, "2LL * "+rows)
		target = variable + ".at[first + i]"
	} else {
		run.add("%s %s(%s);", p.cppType("std::"), variable, rows)
	}
	run.add("for (long long i = 0; i < (long long)%s; i++)", rows)
	if p.rank == 1 {
		run.add("    %s = %s;", target, p.cppValue())
		return
	}
	widest, store := "longest", target+".push_back("+p.cppValue()+");"
	if p.raw {
		widest, store = fmt.Sprint(p.columns(), " - first"), target+"[first + j] = "+p.cppValue()+";"
	}
	run.add("    for (long long j = 0; j < in.length(%s, %s, %q); j++)", f.sizeIn(p.before[1]), widest, p.name)
	run.add("        %s", store)
}

func (f *function) cppWrite(run *script) {
	outputs := f.outputs()
	if len(outputs) > 0 {
		run.add("end_own_output();")
	}
	for i, p := range outputs {
		value := f.cppArgument(p)
		if p == f.result {
			value = f.variable(p)
		}
		if rows, isColumns := f.rowsBeside(p); isColumns {
			value = f.sizeIn(rows) + " ? " + value + " : 0"
		}
		switch {
		case p.isArray() && p.rank == 2:
			run.add("put_array(%s, %s, %s, %q);", f.variable(p), f.sizeIn(p.after[0]), f.sizeIn(p.after[1]), p.name)
		case p.isArray():
			run.add("put_array(%s, %s, %q);", f.variable(p), f.sizeIn(p.after[0]), p.name)
		case f.sharesLine(outputs, i):
			run.add("put_line(%s, ' ');", value)
		default:
			run.add("put_line(%s);", value)
		}
	}
}
