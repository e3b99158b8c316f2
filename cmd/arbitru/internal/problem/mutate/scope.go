package mutate

import (
	"regexp"
	"slices"
	"strings"
)

var integerType = regexp.MustCompile(`^(unsigned|signed|short|int|long|size_t|\s)+$`)

func (f *finder) isInteger(typeName string) bool {
	return integerType.MatchString(typeName) || f.wide[typeName] && !f.compound[typeName]
}

// numbersAt names the integer variables that code in the place of n can use, the nearest first.
func (f *finder) numbersAt(n *node) (names []string) {
	for _, declarator := range declaratorsAt(n) {
		name := declared(declarator).text
		_, isConstant := f.constants[name]
		isPlain := declarator.text == name || declarator.is("init_declarator") && declarator.children[0].text == name
		if isPlain && !isConstant && f.isInteger(declarator.parent.get("type").text) {
			names = append(names, name)
		}
	}
	return names
}

// declaratorsAt lists what declares each name that code in the place of n can use, the nearest first.
func declaratorsAt(n *node) (visible []*node) {
	// A nearer declaration hides a name. Past a lambda that does not capture everything, only globals can be used.
	hidden := map[string]bool{}
	captured := true
	for inner := n; inner.parent != nothing; inner = inner.parent {
		for _, before := range slices.Backward(inner.parent.children[:slices.Index(inner.parent.children, inner)]) {
			for _, declarator := range declaratorsIn(before) {
				name := declared(declarator).text
				if !hidden[name] && (captured || inner.parent.parent == nothing) {
					visible = append(visible, declarator)
				}
				hidden[name] = true
			}
		}
		if inner.parent.is("lambda_expression") {
			captured = captured && slices.Contains([]string{"[&]", "[=]"}, inner.parent.get("captures").text)
		}
	}
	return visible
}

// declaratorsIn lists what a declaration, a range loop's head or a function's head gives to the code after it.
func declaratorsIn(n *node) (declarators []*node) {
	switch {
	case n.is("declaration", "parameter_declaration"):
		return slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return child.field != "declarator" })
	case n.field == "declarator" && n.parent.is("for_range_loop"):
		return []*node{n}
	case n.field == "declarator":
		for _, parameter := range n.get("parameters").parts() {
			declarators = append(declarators, declaratorsIn(parameter)...)
		}
	}
	return declarators
}

// elementsIn lists the elements of integer arrays that n reads.
func (f *finder) elementsIn(n *node) (elements []string) {
	for inner := range n.all() {
		array := inner
		depth := 0
		for ; array.is("subscript_expression"); array = array.get("argument") {
			depth++
		}
		hasEffects := strings.ContainsAny(inner.text, "(=") || strings.Contains(inner.text, "++") ||
			strings.Contains(inner.text, "--")
		if depth > 0 && depth == f.dimensions[array.text] && !hasEffects && !slices.Contains(elements, inner.text) {
			elements = append(elements, inner.text)
		}
	}
	return elements
}

var vectorOf = regexp.MustCompile(`(std::)?vector<|>`)

// learnDimensions notes how many indexes lead from each array or vector to an integer.
func (f *finder) learnDimensions(root *node) {
	f.dimensions = map[string]int{}
	for n := range root.all() {
		typeName := n.parent.get("type").text
		if n.field == "declarator" && n.parent.is("declaration") {
			name := declared(n).text
			brackets := 0
			for inner := n; inner != nothing; inner = inner.get("declarator") {
				if inner.is("array_declarator") {
					brackets++
				}
			}
			f.dimensions[name] = 0
			if f.isInteger(vectorOf.ReplaceAllString(typeName, "")) {
				f.dimensions[name] = brackets + strings.Count(typeName, "vector<")
			}
		}
	}
}
