package multifile

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A linker reads from a file's name and text the names that it needs from other files, and those that it offers.
type linker func(f *Family, name, text string) (needs, offers []string)

// Links gives the names that a file needs from others, and those that it offers them.
func (f *Family) Links(name, text string) (needs, offers []string) { return f.links(f, name, text) }

// global matches a declaration of variables at the start of a line; its groups are any extern, and the names.
var global = regexp.MustCompile(
	`(?m)^(extern\s+)?(?:[\w:<>]+[ \t*&]+)+?(\w+(?:\[.*?\])*(?:,[\w \t*\[\],]+)?)\s*[;=]`)

// byDeclarations is C's way: a file needs what it declares, and offers what it defines.
func byDeclarations(f *Family, _, text string) (needs, offers []string) {
	for _, d := range f.Declarations(text) {
		switch {
		case !d.Defined:
			needs = append(needs, d.Name, d.symbol())
		case d.Nested || !f.Mentions(d.result, "static"):
			offers = append(offers, d.Name, d.symbol())
		}
	}
	for _, match := range global.FindAllStringSubmatch(f.Code(text), -1) {
		for declarator := range strings.SplitSeq(match[2], ",") {
			name := word.FindString(declarator)
			if match[1] != "" {
				needs = append(needs, name)
			} else if !strings.HasPrefix(match[0], "using") && !strings.HasPrefix(match[0], "static ") {
				offers = append(offers, name)
			}
		}
	}
	return needs, offers
}

var (
	goName   = regexp.MustCompile(`(?m)^(?:func|type|var|const)\s+(?:\([^)\n]*?(\w+)(?:\[[^)\n]*)?\)\s*)?(\w+)`)
	javaType = regexp.MustCompile(`\b(?:class|record|enum|interface)\s+(\w+)`)
	// javaPackage matches a file's own package, and any that it imports whole.
	javaPackage = regexp.MustCompile(`\bpackage\s+([\w.]+)\s*;|\bimport\s+([\w.]+)\.\*`)
	dottedName  = regexp.MustCompile(`\w+(?:\.\w+)*`)
)

// byMention is Go's way: the files of a package see each other unasked. A method is known by its type too.
func byMention(f *Family, _, text string) (needs, offers []string) {
	code := f.Code(text)
	for _, match := range goName.FindAllStringSubmatch(code, -1) {
		if name := path.Join(match[1], match[2]); name != "init" && name != "_" {
			offers = append(offers, name)
		}
	}
	return word.FindAllString(code, -1), offers
}

// byPackages is Java's way: a class is known with its package, like calcul/Util.
func byPackages(f *Family, _, text string) (needs, offers []string) {
	code := f.Code(text)
	var own string
	visible := []string{""}
	for _, match := range javaPackage.FindAllStringSubmatch(code, -1) {
		visible = append(visible, asPath(match[1]+match[2]))
		own = cmp.Or(own, asPath(match[1]))
	}
	var open scopes
	counted := 0
	for _, span := range javaType.FindAllStringSubmatchIndex(code, -1) {
		open.follow(code, counted, span[0])
		counted = span[0]
		// A class inside another is reached through that one.
		if len(open) == 0 {
			offers = append(offers, path.Join(own, code[span[2]:span[3]]))
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(dottedName.FindAllString(code, -1)))) {
		first, _, _ := strings.Cut(name, ".")
		for _, folder := range visible {
			needs = append(needs, path.Join(folder, first))
		}
		needs = append(needs, heads(asPath(name))...)
	}
	return needs, offers
}

// module is the path that a file is imported by.
func module(name string) string {
	// These two stand for their folder.
	if stem := Stem(name); stem == "__init__" || stem == "mod" {
		return path.Dir(name)
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// byUse is for files that name the others, in what uses matches. A name is looked for beside the file
// and in the folder that is named like it, as well as anywhere.
func byUse(uses *regexp.Regexp) linker {
	return func(f *Family, name, text string) (needs, offers []string) {
		own := f.Fold(module(name))
		lists := uses.FindAllString(f.Fold(f.Code(text)), -1)
		for _, used := range word.FindAllString(strings.Join(lists, " "), -1) {
			needs = append(needs, used, Exact(f.Fold(path.Dir(name)), used), Exact(own, used))
		}
		return needs, []string{path.Base(own), Exact(own)}
	}
}

var pythonImport = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from\s+(\S+)\s+)?import\b((?:\([^)]*\)|\\\n|[^;\n])*)`)

// byImports is Python's way. In "from os.path import split", split is a file only in a folder named path.
func byImports(f *Family, name, text string) (needs, offers []string) {
	for _, match := range pythonImport.FindAllStringSubmatch(f.Code(text), -1) {
		from := asPath(strings.TrimLeft(match[1], "."))
		needs = append(needs, word.FindAllString(from, -1)...)
		for _, imported := range append(dottedName.FindAllString(match[2], -1), "") {
			for _, head := range heads(path.Join(from, asPath(imported))) {
				needs = append(needs, head)
				// The import starts at the program's folder, or at one of this file's packages.
				for _, folder := range append(heads(path.Dir(name)), ".") {
					needs = append(needs, Exact(folder, head))
				}
			}
		}
	}
	return needs, Tails(module(name))
}
