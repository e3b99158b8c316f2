package build

import (
	"fmt"
	"testing"
	"time"

	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/problems/units"
)

func TestThePrelinkedRuntimeChangesNothing(t *testing.T) {
	slow(t)
	const start = "#include <iostream>\n"
	sources := []string{
		`volatile char a[1800 << 10]; int main() { for (auto &c : a) c = 1; std::cout << 1.5; }`,
		`struct A { A() { try { throw 1; } catch (int) { std::cout << "in"; } } ~A() { std::cout << "out"; } } a;
			thread_local int n = 3; int y1, link; int main() { std::cout << n + y1 + link; std::string().at(1); }`,
		// The runtime has this name too.
		`void *operator new(size_t n) { std::cout << "mine"; return calloc(n, 1); }
			int main() { std::string(99, 'a').at(1); }`,
		`extern "C" char *gets(char *); int main() { char line[9]; std::cout << !gets(line); }`,
	}
	fast, plain := open(t, ""), open(t, "[cpp]\nprecompile = []")
	for _, text := range sources {
		fast.Expect(t.Context(), source("a.cpp", start+text))
	}
	tools, _, err := fast.Admit(t.Context(), Source{Language: "cpp"}, 0)
	must(0, err)
	if fast.needsRoot(tools, must(fast.cache.Folders())) {
		t.Skip("the compiler's user cannot read this cache")
	}
	used := fast.shortcuts(t.Context(), tools, start)
	_, err = fast.runCompiler(t.Context(), tools, tools.Files(start+sources[1], nil), used)
	if err != nil || used.last == nil {
		t.Fatalf("the runtime is not used: %v, %v", used, err)
	}
	wrapping := &Toolchain{Toolchain: tools.With([]string{"-Wl,--wrap=malloc"})}
	if wrapping.prelinks([]string{"iostream"}) || tools.prelinks([]string{"cstdio"}) {
		t.Error("it is used where it would change the program")
	}
	tight := runner.Request{Limits: runner.Limits{Time: time.Second, Memory: 2 * units.MiB}}
	behaviour := func(b *Builder, text string) (string, units.Bytes) {
		program := must(b.Compile(t.Context(), source("a.cpp", start+text), nil, nil))
		defer program.Close()
		got := must(program.Run(t.Context(), tight))
		defer got.Close()
		printed := stream.Head(got.Stdout()) + stream.Head(got.Stderr())
		return fmt.Sprint(got.Verdict, printed, program.Log == ""), got.Memory
	}
	for _, text := range sources {
		with, memory := behaviour(fast, text)
		without, plainMemory := behaviour(plain, text)
		t.Log(memory, plainMemory)
		if with != without || max(memory-plainMemory, plainMemory-memory) > 12*units.KiB {
			t.Errorf("%s\nwith it: %s in %v\nwithout: %s in %v", text, with, memory, without, plainMemory)
		}
	}
}
