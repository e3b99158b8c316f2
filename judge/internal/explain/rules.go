package explain

// The first rule that fits a complaint is used. A rule's code is a message's, after "explain.syntax_".

// undeclared matches each way in which GCC says that it does not know one of some names.
func undeclared(names string) string {
	return `^'(` + names + `)' (?:was not declared|undeclared|does not name a type|is not a member of 'std')` +
		`|^undefined reference to .(` + names + `)'|^implicit declaration of function '(` + names + `)'` +
		`|^unknown type name '(` + names + `)'`
}

const (
	standardNames = `cin|cout|endl|[io]?fstream|string|vector|map|set|queue|stack|pair|sort|swap|setprecision|setw`
	cLibraryNames = `sqrt|pow|fabs|strlen|strcpy|strcmp|strchr|strcat|strtok|memset|printf|scanf|FILE|INT_M[AI][XN]`
)

var gccRules = []rule{
	when(`^(.+): No such file or directory`, "header"),
	when(`^invalid preprocessing directive|^#include expects|^missing terminating > `, "directive"),
	when(`^missing terminating . character`, "open_quote"),
	when(`^unterminated comment`, "open_comment"),
	when(`^stray '\\' in program`, "backslash"),

	when(undeclared(`gets`), "gets"),
	when(undeclared(`_?[il]toa`), "itoa"),
	when(undeclared(`_?strrev`), "strrev"),
	when(undeclared(`strlwr|strupr|stricmp|strcmpi|getch|clrscr|scanf_s|strcpy_s`), "windows_only"),
	when(undeclared(`end1|end|endI`), "endl").where(`<<\s*end[1I]?\s*(;|<<)`),
	when(undeclared(standardNames), "standard_name"),
	when(`^variable '(?:std::)?([io]?fstream) \w+' has initializer but incomplete type`, "fstream"),
	when(`^aggregate '(?:std::)?([io]?fstream) \w+' has incomplete type`, "fstream"),
	when(undeclared(cLibraryNames), "library_name"),
	when(`^'(\w+)' does not name a type`, "outside_function").where(`^\s*\w+\s*(=|\[|>>|<<|\+\+|\.)`),
	when(`^'(\w+)' does not name a type|^unknown type name '(\w+)'`, "type"),
	when(`^'(\w+)' (?:was not declared|undeclared)`, "undeclared"),
	when(`^undefined reference to .(\w+)|^implicit declaration of function '(\w+)'`, "undefined"),
	when(`^reference to '(\w+)' is ambiguous|(\w+)(?: \[\d+\])*' redeclared as different kind`, "taken_name"),
	when(`^(?:redeclaration of|redefinition of|conflicting declaration|conflicting types for) '[^'(]*?(\w+)`+
		`(?: ?\[\d+\])*['(]`, "twice"),

	when(`^'else' without a previous 'if'|before 'else'`, "else").where(`^[\s}]*else\b|;\s*else\b`),
	when(`^expected '}' at end of input|^expected declaration or statement at end`, "open_brace"),
	when(`^a function-definition is not`, "open_brace").aboveFunction(),
	when(`^expected (?:declaration|identifier or '\(') before '}'`, "extra_brace"),
	when(`^expected (?:unqualified-id|identifier or '\(') before '(?:return|for|if|while|else)'`, "outside_braces"),
	when(`^expected '\(' before`, "condition"),
	when(`^expected ';' before '\)'`, "for").where(`\bfor\b`),
	when(`^expected ';' before '\)'`, "extra_bracket"),
	when(`^expected '[)\]]'|^expected ';' before '\]'`, "open_bracket").noticedLate(),
	when(`^expected (?:'[,=]',? (?:or )?)*';'|^expected initializer before`, "semicolon").noticedLate(),
	when(`^expected (?:primary-)?expression before '[<>]'`, "comparison").where(`=[<>]`),
	when(`^expected (?:primary-)?expression before`, "expression"),

	when(`^no match for 'operator<<' \(operand types are 'std::(?:basic_)?if?stream`, "read_arrows").where(`<<`),
	when(`^no match for 'operator>>' \(operand types are 'std::(?:basic_)?of?stream`, "write_arrows").where(`>>`),
	when(`^no match for 'operator>>'.*unresolved overloaded`, "read_endl"),
	when(`^no match for 'operator[<>]'.*stream`, "one_arrow"),
	when(`^invalid operands .*(?:double|float).* to binary 'operator%'|^invalid operands to binary % `, "remainder"),
	when(`^invalid types '.*\[(?:long )?(?:double|float)\]'|^array subscript is not an integer`, "real_index"),
	when(`^invalid types '.*' for array subscript|^subscripted value is neither`, "not_array"),
	when(`^array bound is not an integer constant|^size of array '\w+' is not an integral|^variably modified`, "size"),
	when(`^lvalue required as left operand`, "assignment"),
	when(`^assignment of read-only \w+ '(\w+)'`, "constant"),
	when(`^invalid array assignment|^incompatible types in assignment|^assignment to expression with array`, "array"),
	when(`^ISO C\+\+ forbids comparison between pointer and int|^invalid conversion from 'const char\*' to 'char'`,
		"character"),
	when(`^no matching function for call to '(max|min)\(`, "same_types"),
	when(`^too (?:few|many) arguments to function '[^'(]*?(\w+)['(]|^no matching function for call to '(\w+)\(`,
		"arguments"),
	when(`^'(\w+)' cannot be used as a function|^called object '(\w+)' is not|^expression cannot be used as a f`,
		"not_function"),
	when(`^(break|continue) statement not within`, "break"),
	when(`^return-statement with a value|^void value not ignored`, "void"),
	when(`^invalid suffix|^unable to find numeric literal operator`, "times"),
}

var pascalRules = []rule{
	when(`";" expected but "ELSE" found`, "pascal_else"),
	when(`"[.;]" expected but "(?:end of file|[.;])" found|Unexpected end of file`, "pascal_end"),
	when(`";" expected`, "semicolon").noticedLate(),
	when(`"[)\]]" expected`, "open_bracket").noticedLate(),
	when(`"(THEN|DO|BEGIN|OF|UNTIL)" expected`, "missing_word").noticedLate(),
	when(`^Identifier not found "(\w+)"`, "undeclared"),
	when(`^Duplicate identifier "(\w+)"`, "twice"),
	when(`^String exceeds line`, "open_quote"),
	when(`^Illegal expression|":=" expected`, "pascal_assign").where(`^\s*(for\s+)?\w+(\[.*\])?\s*=`),
	when(`^Incompatible types: got "(?:Extended|Double|Real|Single)"`, "pascal_real"),
}

var pythonRules = []rule{
	when(`expected ':'`, "colon"),
	when(`^(?:Indentation|Tab)Error`, "indent"),
	when(`was never closed|does not match opening`, "open_bracket"),
	when(`unmatched '`, "extra_bracket"),
	when(`unterminated string|EOL while scanning`, "open_quote"),
	when(`Missing parentheses in call to 'print'`, "print"),
	when(`Maybe you meant '=='`, "assignment"),
}

var javaRules = []rule{
	when(`^';' expected`, "semicolon"),
	when(`^reached end of file while parsing`, "open_brace"),
	when(`^unclosed string literal`, "open_quote"),
}
