package exporter

import (
	"regexp"

	"arbitru/problems"
)

var (
	javaComment     = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	javaDeclaration = regexp.MustCompile(`[{}]|\b(?:class|enum|interface|record)\s+(\w+)|\bvoid\s+main\s*\(`)
)

// javaFileName is the name under which other judges compile and start a Java source: that of the outer class
// which has main. It is "" if there is none.
func javaFileName(source string) string {
	depth, outer := 0, ""
	for _, match := range javaDeclaration.FindAllStringSubmatch(javaComment.ReplaceAllString(source, " "), -1) {
		switch {
		case match[0] == "{":
			depth++
		case match[0] == "}":
			depth--
		case match[1] != "" && depth == 0:
			outer = match[1]
		case match[1] == "" && outer != "":
			return outer + ".java"
		}
	}
	return ""
}

// javaName is javaFileName for a solution of one file, and "" for any other.
func (p *Package) javaName(s problems.Solution) string {
	if usualExtension(s.File) != ".java" {
		return ""
	}
	source, _ := p.text(s.File) // one that cannot be read fails when it is copied
	return javaFileName(source)
}
