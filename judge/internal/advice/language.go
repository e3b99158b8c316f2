package advice

import (
	"regexp"
	"slices"

	"arbitru/judge/message"
)

// A look is what gives a language away. Each sign is a pattern that the other languages' programs hardly ever have.
// They are compiled only when they are needed, since every sandbox starts this binary.
type look struct {
	family, name string
	signs        []string
}

var (
	signsOfC = []string{
		`^[ \t]*#[ \t]*include[ \t]*[<"]`, `\bint\s+main\s*\(`, `(^|[^.\w])f?(scanf|printf)\s*\(.*;`,
		`^[ \t]*(void|int|bool|double|long long)\s+\w+\s*\([^:\n]*\)\s*\{`,
	}
	signsOfCppOnly = []string{
		`^[ \t]*#[ \t]*include[ \t]*<([a-z_]+|bits/stdc\+\+\.h)>`, `\busing\s+namespace\s+std\b`,
		`\bcout\s*<<`, `\bcin\s*>>`,
	}

	// Of two that fit equally well, the earlier is taken.
	looks = []look{
		{"c", "C", signsOfC},
		{"cpp", "C++", slices.Concat(signsOfC, signsOfCppOnly)},
		{"python", "Python", []string{
			`^[ \t]*print[ \t]*\([^;\n]*$`, `\binput[ \t]*\(`, `^[ \t]*def[ \t]+\w+[ \t]*\(.*:`,
			`^[ \t]*for[ \t]+[\w, ]+[ \t]in[ \t].*:[ \t]*$`, `^[ \t]*(if|elif|while)\b.*:[ \t]*$`,
			`^(import[ \t]+\w+[ \t]*$|from[ \t]+\w+[ \t]+import\b)`,
		}},
		{"pascal", "Pascal", []string{
			`(?i)^[ \t]*begin\b`, `(?i)\bend\.\s*\z`, `(?i)\b(readln|writeln)[ \t]*[(;]`,
			`(?i)^[ \t]*program[ \t]+\w+[ \t]*;`, `(?i)\w[ \t]*:[ \t]*(integer|longint)[ \t]*[;)]`,
		}},
		{"java", "Java", []string{
			`\bpublic\s+static\s+void\s+main\b`, `\bSystem\.(out|in)\b`, `^import[ \t]+java\.`, `^public[ \t]+class\b`,
		}},
		{"go", "Go", []string{`^package[ \t]+main[ \t]*$`, `^func[ \t]+\w+\(`, `\bfmt\.[A-Z]`}},
		{"rust", "Rust", []string{`\bfn[ \t]+\w+[ \t]*\(`, `\bprintln!`, `\blet[ \t]+mut\b`, `^use[ \t]+std::`}},
	}
)

// mostLookedAt bounds the time that one source can take.
const mostLookedAt = 16 << 10

func countSigns(signs []string, text string) (count int) {
	for _, sign := range signs {
		if regexp.MustCompile("(?m)" + sign).MatchString(text) {
			count++
		}
	}
	return count
}

// OnLanguage tells of a source that failed, and is plainly in another language than the one that it was sent in.
// family and name are those of that one. A stray line from another language is not enough.
func OnLanguage(text, family, name string) message.Text {
	chosen := slices.IndexFunc(looks, func(l look) bool { return l.family == family })
	if chosen < 0 {
		return ""
	}
	text = text[:min(len(text), mostLookedAt)]
	own := countSigns(looks[chosen].signs, text)
	var likeliest look
	most := own
	for _, l := range looks {
		if count := countSigns(l.signs, text); count > most {
			likeliest, most = l, count
		}
	}
	const clearLead = 3
	isCppAsC := family == "c" && likeliest.family == "cpp"
	if most == own || own > 0 && most < own+clearLead && !isCppAsC {
		return ""
	}
	return message.New("advice.other_language", message.Public("seems", likeliest.name), message.Public("sent", name))
}
