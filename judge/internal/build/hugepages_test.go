package build

import (
	"os"
	"strings"
	"testing"

	"arbitru/judge/internal/language"
)

func TestHugePagesChangeNoByteOfAProgram(t *testing.T) {
	if !hasHugePages() {
		t.Skip("this kernel gives no huge pages")
	}
	b, ctx := open(t, ""), t.Context()
	tools, _, err := b.Admit(ctx, Source{Language: "cpp"}, 0)
	must(0, err)
	if b.needsRoot(tools, must(b.cache.Folders())) {
		t.Skip("the compiler's user cannot read this cache")
	}
	with := b.header(ctx, tools, []string{"vector"})
	if with.preload == "" {
		t.Fatalf("the library is not used: %v", with)
	}
	with = with.plus(b.linker(ctx, tools))
	without := with
	without.preload = ""
	files := tools.Files("#include <vector>\nint main(int n, char **) { return std::vector<int>(9, n).at(n); }", nil)
	want := must(b.runCompiler(ctx, tools, files, without)).Files[language.NativeProgram]
	got := must(b.runCompiler(ctx, tools, files, with))
	if got.Files[language.NativeProgram] != want || got.Log != "" {
		t.Errorf("got %v, want %s", got, want)
	}

	must(0, os.Remove(with.preload))
	if log := must(b.runCompiler(ctx, tools, files, with)).Log; !strings.Contains(log, pagingLibrary) {
		t.Fatalf("the loader does not miss the library: %q", log)
	}
	if log := must(b.compileInSomeWay(ctx, tools, files, with)).Log; log != "" {
		t.Errorf("the source is warned of the library: %s", log)
	}
}
