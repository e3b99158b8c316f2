package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func shapes(text, family string) (shapes []uint64) {
	if family == "cpp" && !strings.Contains(text, "main") {
		text = "int main() {\n" + text + "\n}"
	}
	statements, _ := Read(text, family)
	for _, s := range statements {
		shapes = append(shapes, Mix(s.Guard, s.Shape))
	}
	slices.Sort(shapes)
	return shapes
}

func TestDisguisesChangeNothing(t *testing.T) {
	type disguise struct{ family, plain, disguised string }
	for _, c := range []disguise{
		{"cpp", "cin >> a; cout << a * 2;", "std::cin>>număr; /* x; */ cout // y\n<<(2*număr)<<endl;"},
		{"cpp", "for (int i = 0; i < n; i++) f(i);", "long long j; j = 0; while (n > j) { f(j); j = j + 1; }"},
		{"cpp", "if (a < b) f(a); else g(b);", "if (a >= b) { g(b); } else { f(a); }"},
		{"cpp", "if (i > 1 && x) f(); if (i > 2) g();", "if (x and 1 < i) f(); if (i >= 3) g();"},
		{"cpp", "cin >> a >> b; cout << a * b;", "cin >> a; cin >> b; cout << 1LL * (long long)a * static_cast<int>(b);"},
		{"cpp", "for (i = 1; i <= 9; i++) f(i);", "#define N 9\n#define F(v, n) \\\n for (v = 1; v <= n; ++v)\nF(k, N) f(k);"},
		{"cpp", "d = a - b; if (d < 0) d = -d; if (d > m) m = d; f(m);", "e = abs(x - y); s = max(e, s); f(s);"},
		{"cpp", "f(x % 3);", "const int K = 3; typedef long long ll; f((ll)x % K);"},
		{"cpp", "f(x);", "int z = 5; if (z > x) z += x; if (false) g();\n#if 0\nh();\n#endif\nf(x);"},
		{"cpp", "int f(int x) { return x + 1; } int main() { p(f(2)); }", "int g(int); void h() { p(h()); } int main() { p(g(2)); } int g(int y) { return 1 + y; }"},
		{"cpp", "vector<pair<int, int>> v; f(v);", "deque<pair<short, long>> w; f(w);"},
		{"pascal", "begin x := x + 2; if x <> y then write(x) end.", "BEGIN {a} Inc(A, 2); (* b *) IF b <> a THEN BEGIN WriteLn(a); END; END."},
		{"pascal", "begin repeat x := x div 2 until x < 3; write(x) end.", "const k = 3; m = 2; begin repeat y := y div m; until k > y; write(y) end."},
		{"python", "if a:\n    b += 1\nelse:\n    b = 2\nprint(b)", "import os\nK = 2\n'''x'''\nif not x: y = K\nelse:\n\t# c\n\ty = (y +\n1)\nprint(y)"},
		{"java", "class A { public static void main(String[] a) { f(Math.max(x, 1)); } }", "final class B { static int z = 4; static void main(String b[]) { f(Math.max(1, y)); } }"},
		{"go", "func main() { a := 1; b := 2; f(a + b) }", "package main\nfunc main() {\n\tvar y, x int64 = 2, 1\n\tf(int(y) + x)\n}"},
		{"rust", "fn f(x: i32) -> i32 { return x + 1; } fn main() { p(f(2)); }", "fn main() { p(g(2)); }\nfn g(y: u64) -> u64 { 1 + y as u64 }"},
	} {
		if plain := shapes(c.plain, c.family); len(plain) == 0 || !slices.Equal(plain, shapes(c.disguised, c.family)) {
			t.Errorf("%s: %q differs from %q", c.family, c.disguised, c.plain)
		}
	}
}

func TestMeaningIsKept(t *testing.T) {
	for _, pair := range [][2]string{
		{"f(a - b, a);", "f(b - a, a);"}, {"f(a + a);", "f(a + b);"}, {"f(min(a, b));", "f(max(a, b));"},
		{"f(a % 3);", "f(a % 4);"}, {"f((a + b) * c);", "f(a + b * c);"}, {"if (a) { f(); g(); }", "if (a) f(); g();"},
		{`f("/*"); g(); // */`, `f("");`}, {"if (!0) f(); g();", "g();"},
	} {
		if slices.Equal(shapes(pair[0], "cpp"), shapes(pair[1], "cpp")) {
			t.Errorf("%q is taken for %q", pair[0], pair[1])
		}
	}
}

func TestGiantSourcesAreBounded(t *testing.T) {
	slow(t)
	bomb := "#define A0 f();\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("#define A%d A%d A%[2]d\n", i, i-1)
	}
	texts := []string{bomb + "int main() { A59 }"}
	for _, piece := range []string{"(", "{", "if(a)", "a=", "a++", "M(", "a<", "#x\n", "'", "f(){", "function f;", "do ", "(int ", "int "} {
		texts = append(texts, "#define M(x) x x\n"+strings.Repeat(piece, mostTokens))
	}
	for _, text := range texts {
		for _, family := range []string{"cpp", "pascal", "python"} {
			if statements, _ := Read(text, family); len(statements) > MostStatements {
				t.Errorf("%s, %.30q: %d statements", family, text, len(statements))
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"#define F(a,b) a<b\nint main(){for(;;)do x++;while(F(1,2));switch(x){case 1:inc(x);}}",
		"def f(a):\n  if a: return [1,\n2]\n  elif b:\n\tpass\nelse:'''", "function f(x:integer);begin repeat until;end.{",
		"fn f<'a>(x:Vec::<i8>){if let a=b;c{`}}", "'\\", "}})]else",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for family := range dialects {
			statements, _ := Read(text, family)
			for _, s := range statements {
				if s.First < 0 || s.Last > strings.Count(text, "\n")+2 {
					t.Errorf("%s: a statement on lines %d to %d", family, s.First, s.Last)
				}
			}
		}
	})
}
