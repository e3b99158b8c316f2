package mutate

import (
	"slices"
	"strings"
	"testing"
)

func squeezed(code string) string { return strings.Join(strings.Fields(code), "") }

func wantRepair(t *testing.T, language, wrong, right string, check Check) {
	t.Helper()
	s, rebuilt, err := Repairs(language, wrong, Clues{HasReals: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, repair := range slices.Concat(s.Mutants, rebuilt) {
		mended := s.Mend(repair).Text
		if mended == right || language != "python" && squeezed(mended) == squeezed(right) {
			if repair.Check != check {
				t.Errorf("%q is mended under %q, want %q", wrong, repair.Check, check)
			}
			return
		}
	}
	t.Errorf("none of %d repairs turns %q into %q", len(s.Mutants), wrong, right)
}

func TestBeginnersMistakesInCHaveARepair(t *testing.T) {
	for _, c := range []struct {
		wrong, right string
		check        Check
	}{
		{"if (a = b) s = 1;", "if (a == b) s = 1;", CheckAssigning},
		{"if (1 < a < b) s = 1;", "if (1 < a && a < b) s = 1;", CheckCondition},
		{"if (a == 1 || 2) s = 1;", "if (a == 1 || a == 2) s = 1;", CheckCondition},
		{"for (a = 0; a < b; a++) s += a;", "for (a = 0; a <= b; a++) s += a;", CheckBounds},
		{"for (a = 0; a < b; a++); s += a;", "for (a = 0; a < b; a++) s += a;", CheckBody},
		{"while (a)\n  s++;\n  a /= 10;", "while (a) { s++; a /= 10; }", CheckBody},
		{"while (a) { s++; }", "while (a) { s++; a /= 10; }", CheckMissing},
		{"while (a) { s = 0; s += a--; }", "s = 0; while (a) { s += a--; }", CheckPlace},
		{"if (a % 2 == 0) a /= 2;", "while (a % 2 == 0) a /= 2;", CheckRepeating},
		{"if (a) s = 1; if (b) s = 2;", "if (a) s = 1; else if (b) s = 2;", CheckCases},
		{"s = a + b / 2;", "s = (a + b) / 2;", CheckFormula},
		{"s = a ^ 2;", "s = (a * a);", CheckFormula},
		{"s = a - b;", "s = ((a - b) < 0 ? -(a - b) : a - b);", CheckFormula},
		{"if (a % 2 == 1) s = 1;", "if (a % 2 != 0) s = 1;", CheckCondition},
		{"cout << a << ' ' << b << endl;", "cout << b << ' ' << a << endl;", CheckVariable},
		{"char t[9]; cin >> t;", "char t[9]; cin.getline(t, sizeof t);", CheckReading},
		{"s = v[a];", "s = v[a - 1];", CheckIndex},
		{"s = a * a;", "s = a * b;", CheckVariable},
		{"s = 0;", "s = 2147483647;", CheckStart},
		{`scanf("%d,%d", &a, &b);`, `scanf("%d%d", &a, &b);`, CheckReading},
		{"int mean = a;", "double mean = a;", CheckType},
	} {
		program := func(body string) string { return "int a, b, s, v[9];\nint main() {\n" + body + "\n}\n" }
		wantRepair(t, "cpp", program(c.wrong), program(c.right), c.check)
	}
	wantRepair(t, "c", "int a, p;\nint main() { p *= 2; }", "int a, p = 1;\nint main() { p *= 2; }", CheckStart)
}

func TestBeginnersMistakesInPythonHaveARepair(t *testing.T) {
	for _, c := range []struct {
		wrong, right string
		check        Check
	}{
		{"n = input()\n", "n = int(input())\n", CheckType},
		{"a, b = input().split()\n", "a, b = list(map(int, input().split()))\n", CheckType},
		{"n = 9\nn = n / 10\n", "n = 9\nn = n // 10\n", CheckType},
		{"n = 9\nfor i in range(n):\n    print(i)\n", "n = 9\nfor i in range(1, n + 1):\n    print(i)\n", CheckBounds},
		{"a = []\na = a.append(1)\n", "a = []\na.append(1)\n", CheckResult},
		{"def f(n):\n    f(n - 1)\n", "def f(n):\n    return f(n - 1)\n", CheckResult},
		{"if a:\n    b()\nif c:\n    d()\n", "if a:\n    b()\nelif c:\n    d()\n", CheckCases},
		{"for i in a:\n    b()\n    print(s)\n", "for i in a:\n    b()\n    pass\nprint(s)\n", CheckPlace},
	} {
		wantRepair(t, "python", c.wrong, c.right, c.check)
	}
}

func TestOnlyTheLinesThatDifferAreShown(t *testing.T) {
	s, _, err := Repairs("c", "int main() {\r\n\tint a = 5;\r\n\ta++;\r\n\treturn a;\r\n}\r\n", Clues{})
	if err != nil {
		t.Fatal(err)
	}
	var shown [][2]string
	for _, repair := range s.Mutants {
		shown = append(shown, [2]string{s.Mend(repair).Was, s.Mend(repair).Now})
	}
	for _, want := range [][2]string{{"int a = 5;", "int a = 4;"}, {"a++;", "a--;"}, {"a++;", ""}} {
		if !slices.Contains(shown, want) {
			t.Errorf("%q is not among %q", want, shown)
		}
	}
}
