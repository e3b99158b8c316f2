package bundle

import (
	"strings"
	"testing"
)

func listing(programs []Program) string {
	var all []string
	for _, p := range programs {
		var names []string
		for _, f := range p.Files {
			names = append(names, f.Name)
		}
		all = append(all, strings.Join(names, "+"))
	}
	return strings.Join(all, " | ")
}

const (
	whole    = "int main() { return 0; }"
	usesUtil = "#include \"util.h\"\n" + whole
	header   = "int f(int a);"
	body     = "#include \"util.h\"\nint f(int a) { return a; }"
)

func project(units string) string {
	return `<?xml version="1.0" encoding="UTF-8" standalone="yes" ?>
<CodeBlocks_project_file><Project><Option title="tema" />` + units + `</Project></CodeBlocks_project_file>`
}

func TestPrograms(t *testing.T) {
	for want, given := range map[string][]File{
		"a.cpp | b.cpp | c.py": files("a.cpp", whole, "b.cpp", whole, "c.py", "print(1)"),
		"main.cpp+util.h+util.cpp | util - Copy.cpp+util.h": files(
			"main.cpp", usesUtil, "util.h", header, "util.cpp", body, "util - Copy.cpp", body),
		"a.cpp+util.h | b.cpp+util.h": files("a.cpp", usesUtil, "b.cpp", usesUtil, "util.h", ""),
		"1/main.c+1/util.h+1/util.c | 2/main.c+2/util.h+2/util.c": files(
			"1/main.c", usesUtil, "1/util.h", header, "1/util.c", body,
			"2/main.c", usesUtil, "2/util.h", header, "2/util.c", body),
		"main.c+f.c":    files("main.c", header+whole, "f.c", "int f(int a) { return a; }"),
		"main.c+data.c": files("main.c", "extern int n, v[];\n"+whole, "data.c", "long long m, v[9];"),
		"main.cpp+util.h+operators.cpp": files("main.cpp", usesUtil, "util.h", "struct P {};",
			"operators.cpp", "#include \"util.h\"\nP operator+(P a, P b) { return a; }"),
		"a.cpp": files("a.cpp", "// #include \"util.h\"\n"+whole, "util.h", "",
			"bin/Debug/a.exe", "MZ", "obj/Debug/a.o", "", "cmake-build-debug/id.cpp", whole, "a.depend", ""),
		"z.py+lib/__init__.py+lib/m.py": files("z.py", "from lib import m", "lib/__init__.py", "", "lib/m.py", ""),
		"p.pas+Util.pas": files("p.pas", "USES util; begin end.",
			"Util.pas", "unit Util; interface implementation end."),
		"Main.java+Pair.java | Other.java": files("Pair.java", "record Pair() {}",
			"Main.java", "class Main { Pair p; static void main(String[] a) {} }",
			"Other.java", "class Other { static void main(String[] a) {} }"),
		"a.java | split.java": files("a.java", "class a { static void main(String[] split) {} }",
			"split.java", "class split { static void main(String[] s) {} }"),
		"a.py | split.py": files("a.py", "from os.path import split", "split.py", "print(1)"),
		"f.cpp+util.h | util (1).cpp+util.h | util.cpp+util.h": files("util.h", header, "util.cpp", body,
			"util (1).cpp", body, "f.cpp", body+"\nint g() { return 0; }"),
		"main.go+add.go":  files("main.go", "func main() { add() }", "add.go", "func add() {}"),
		"main.rs+util.rs": files("main.rs", "mod util;\nfn main() {}", "util.rs", ""),
		"t/old.cpp | t/z.cpp+t/src/Odd.cpp+t/util.h": files(
			"t/t.cbp", project(`<Unit filename="src\odd.cpp" /><Unit filename="z.cpp" /><Unit filename="gone.cpp" />
				<Unit filename="old.cpp"><Option compile="0" /></Unit>`),
			"t/z.cpp", usesUtil, "t/src/Odd.cpp", "", "t/util.h", "", "t/old.cpp", whole),
		"main.cpp+util.h": files("t.cbp", "<damaged", "main.cpp", usesUtil, "util.h", ""),
	} {
		if got := listing(Programs(given)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestSubmissions(t *testing.T) {
	for want, given := range map[string][]File{
		"a.cpp | b.cpp": files("a.cpp", whole, "b.cpp", whole),
		"z.cpp+less.cpp+u.cpp+u.h | a.py": files("z.cpp", "#include \"u.h\"\nint main() { f(); }", "u.h", "int f();",
			"u.cpp", "#include \"u.h\"\nint f() {}", "u2.cpp", "#include \"u.h\"\nint f() {}",
			"less.cpp", "#include \"u.h\"\nbool operator<(A, A) {}", "Untitled1.cpp", "for (", "a.py", "print(1)"),
		"other.cpp | t/new.cpp": files("t/t.cbp", project(`<Unit filename="new.cpp" />`),
			"t/new.cpp", whole, "t/main.cpp", whole, "other.cpp", whole),
	} {
		if got := listing(Submissions(given, false)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// Each program has two files, or two functions, of one name, or a file that nothing names.
func TestNamesakesInOtherFoldersAndScopesAreKept(t *testing.T) {
	for what, given := range map[string][]File{
		"Java packages": files(
			"app/Main.java", "package app; import a.Util; class Main { void main() { Util.f(); b.Util.g(); } }",
			"a/Util.java", "package a; class Util {}", "b/Util.java", "package b; class Util {}"),
		"Java's own and whole packages": files(
			"Main.java", "import a.*; class Main { void main() { A.f(); Util u; b.B.g(); } }",
			"a/A.java", "package a; class A {}", "a/Util.java", "package a; class Util {}",
			"b/B.java", "package b; class B { Util u; }", "b/Util.java", "package b; class Util {}"),
		"a nested Java class": files("Main.java", "class Main { class Node {} void main() { Tree t; } }",
			"Tree.java", "class Tree { Node root; }", "Node.java", "class Node {}"),
		"Python packages": files("main.py", "from a.util import f\nimport b.util, util",
			"a/util.py", "", "b/util.py", "", "util.py", ""),
		"relative imports": files("main.py", "import a, b", "a/__init__.py", "from .util import f", "a/util.py", "",
			"b/__init__.py", "from . import util", "b/util.py", "from ..c.core import x", "c/core/x.py", ""),
		"C folders": files("main.c", "#include \"a/util.h\"\n#include \"b/util.h\"\n"+whole,
			"a/util.h", header, "a/util.c", "static int n;\nstatic int h() {}\n"+body,
			"b/util.h", "int g();", "b/util.c", "static int n;\nstatic int h() {}\nint g() {}"),
		"namespaces": files("main.cpp", "#include \"a/util.h\"\n#include \"b/util.h\"\n"+whole,
			"a/util.h", "namespace a { int f(); }", "a/util.cpp", "namespace a { int f() {} }",
			"b/util.h", "namespace b { int f(); }", "b/util.cpp", "int b::f() {}"),
		"methods and overloads": files("main.cpp", "struct A { int get(); };\nclass B : A { public: int get(); };\n"+
			"int f(int); int f(double);"+whole, "a.cpp", "int A::get() {}", "b.cpp", "int B::get() {}",
			"c.cpp", "int f(int a) {}", "d.cpp", "int f(double a) {}"),
		"Rust modules": files("main.rs", "mod a; mod b;\nfn main() {}", "a/mod.rs", "mod util;", "a/util.rs", "",
			"b.rs", "mod util;", "b/util.rs", ""),
		"Go methods": files("main.go", "func init() {}\nfunc main() {}", "a.go", "func (a A) String() string {}",
			"b.go", "func (b *B) String() string {}", "c.go", "func init() {}"),
	} {
		for _, programs := range [][]Program{Programs(given), Submissions(given, false)} {
			if len(programs) != 1 || len(programs[0].Files) != len(given) {
				t.Errorf("%s: got %s", what, listing(programs))
			}
		}
	}
}
