package advice

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

var programs = map[string]string{
	"C":      "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\", n);\n}\n",
	"C++":    "#include <iostream>\nusing namespace std;\nint main() {\n  int n;\n  cin >> n;\n  cout << n;\n}\n",
	"Python": "n = int(input())\nprint(n)\n",
	"Pascal": "var n: integer;\nBegin\n  readln(n);\n  writeln(n)\nEnd.\n",
	"Java": "import java.util.*;\npublic class Main {\n  public static void main(String[] a) {\n" +
		"    System.out.printf(\"1\");\n  }\n}\n",
	"Go":   "package main\nimport \"fmt\"\nfunc main() {\n\tfmt.Println(1)\n}\n",
	"Rust": "fn main() {\n    println!(\"1\");\n}\n",
}

func TestAProgramInAnotherLanguageIsToldSo(t *testing.T) {
	for written, text := range programs {
		for _, sent := range looks {
			want := written
			if sent.name == written || written == "C" && sent.name == "C++" {
				want = ""
			}
			if got := OnLanguage(text, sent.family, sent.name).Arg("seems"); got != want {
				t.Errorf("%s sent as %s seems to be %q, want %q", written, sent.name, got, want)
			}
		}
	}
}

func TestASlipIsNotAnotherLanguage(t *testing.T) {
	for _, c := range []struct{ family, text string }{
		{"cpp", "#include <iostream>\nint main() {\n  print(5)\n}\n"},
		{"cpp", "int twice(int n)\n{\n  print(n)\n}\n"},
		{"cpp", "for (int i = 0; i < n; i++) s += i"},
		{"python", "n = int(input())\ncout << n\n"},
		{"python", "x = 1\ny = "},
		{"pascal", "begin\n  print(5)\nend."},
		{"lisp", programs["Python"]},
	} {
		if got := OnLanguage(c.text, c.family, c.family); got != "" {
			t.Errorf("%q as %s seems to be %s", c.text, c.family, got.Arg("seems"))
		}
	}
}

func TestNoSolutionOfTheCourseIsTakenForAnotherLanguage(t *testing.T) {
	families := map[string]string{".cpp": "cpp", ".py": "python", ".pas": "pascal", ".java": "java"}
	read := 0
	err := filepath.WalkDir("../../../problems/course", func(path string, _ fs.DirEntry, err error) error {
		family := families[filepath.Ext(path)]
		if err != nil || family == "" {
			return err
		}
		text, err := os.ReadFile(path)
		if got := OnLanguage(string(text), family, family); got != "" {
			t.Errorf("%s seems to be %s", path, got.Arg("seems"))
		}
		read++
		return err
	})
	if err != nil || read == 0 {
		t.Errorf("%d samples were read: %v", read, err)
	}
}
