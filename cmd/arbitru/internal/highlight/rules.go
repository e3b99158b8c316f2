package highlight

import "strings"

// Rules are a family's syntax, for a script that colours a source as it is typed.
type Rules struct {
	Keywords   string `json:"keywords"`
	Types      string `json:"types"`
	IgnoreCase bool   `json:"ignoreCase"`
	// These are JavaScript's regular expressions, without capturing groups. Directive may be empty.
	Directive string `json:"directive"`
	Comment   string `json:"comment"`
	Literal   string `json:"literal"`
}

// AllRules gives the rules by Family.
func AllRules() map[string]Rules {
	forScript := strings.NewReplacer(`\z`, "$").Replace
	all := map[string]Rules{}
	for family, s := range syntaxes {
		all[family] = Rules{
			Keywords: s.keywords, Types: s.types, IgnoreCase: s.ignoreCase,
			Directive: forScript(s.directive), Comment: forScript(s.comment), Literal: forScript(s.literal),
		}
	}
	return all
}
