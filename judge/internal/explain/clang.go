package explain

import (
	"regexp"
	"slices"

	"arbitru/judge/internal/build"
)

// clangChecks is gccChecks in clang's words. Its DWARF 5 gives a variable's address in a form that is not read here.
func clangChecks(v build.Variation) build.Variation {
	v.Without = slices.Concat(v.Without, onlyGCC)
	v.Flags = slices.Concat(v.Flags, []string{
		"-fsanitize=array-bounds", "-fno-sanitize-link-runtime", "-gdwarf-4", "-fno-optimize-sibling-calls",
		"-Wconditional-uninitialized", "-fno-caret-diagnostics",
	})
	return v
}

// Before version 16, clang fills variables with zeros only if it is told this.
const clangZeroConsent = "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"

// clangWords rewords clang's complaints as GCC's, so that one set of rules reads both. The first that fits is used.
var clangWords = [][2]string{
	{`^'(.+)' file not found.*`, `$1: No such file or directory`},
	{`^expected "FILENAME" or <FILENAME>|^expected '>'$`, `#include expects`},
	{`^unterminated /\* comment`, `unterminated comment`},
	{`^(?:unexpected character|non-ASCII char|character <U\+).*`, `stray`},
	{`^(?:use of undeclared identifier|no template named) ('\w+').*`, `$1 was not declared`},
	{`^no (?:member|type|template) named ('\w+') in namespace 'std'.*`, `$1 was not declared`},
	{`^(?:a type specifier is required|C\+\+ requires a type specifier).*`, `'x' does not name a type`},
	{`^implicit instantiation of undefined template 'std::basic_([io]?fstream).*`,
		`aggregate '$1 x' has incomplete type`},
	{`^redefinition of '(\w+)' as different kind.*`, `$1' redeclared as different kind`},
	{`^expected '}'$`, `expected '}' at end of input`},
	{`^function definition is not allowed here`, `a function-definition is not`},
	{`^extraneous closing brace.*`, `expected declaration before '}'`},
	{`^expected (?:unqualified-id|identifier or '\(')$`, `expected unqualified-id before 'if'`},
	{`^expected '\(' after.*`, `expected '(' before`},
	{`^expected ';' in 'for'.*|^extraneous '\)'.*`, `expected ';' before ')'`},
	{`^expected expression$`, `expected expression before 'else' before '<'`},
	{`^invalid operands to binary expression \('(?:std::)?if?stream'.*`,
		`no match for 'operator<<' (operand types are 'std::istream`},
	{`^invalid operands to binary expression \('(?:std::)?of?stream'.*`,
		`no match for 'operator>>' (operand types are 'std::ostream`},
	{`^invalid operands to binary expression .*'(?:double|float)'.*`, `invalid operands to binary % `},
	{`^subscripted value is not an array.*`, `subscripted value is neither`},
	{`^variable length array declaration not allowed.*`, `variably modified`},
	{`^expression is not assignable`, `lvalue required as left operand`},
	{`^cannot assign to variable ('\w+') with const.*`, `assignment of read-only variable $1`},
	{`^array type .* is not assignable`, `invalid array assignment`},
	{`^comparison between pointer and integer.*`, `ISO C++ forbids comparison between pointer and int`},
	{`^cannot initialize .* type 'char' with .* 'const char.*`, `invalid conversion from 'const char*' to 'char'`},
	{`^no matching function for call to '(\w+)'`, `no matching function for call to '$1(`},
	{`^called object type .* is not a function.*`, `expression cannot be used as a function`},
	{`^'(break|continue)' statement not in.*`, `$1 statement not within`},
	{`^void function .* should not return a value.*`, `return-statement with a value`},

	{`^format specifies type ('[^']*').* argument has type (.*)`,
		`format '%x' expects argument of type $1, but argument 2 has type $2`},
	{`^non-void function does not return a value.*`, `control reaches end of non-void function`},
}

// asGCC leaves GCC's own words as they are.
func asGCC(said string) string {
	for _, words := range clangWords {
		if pattern := regexp.MustCompile(words[0]); pattern.MatchString(said) {
			return pattern.ReplaceAllString(said, words[1])
		}
	}
	return said
}
