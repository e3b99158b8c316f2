package highlight

import "strings"

// Words returns the keywords and the names of types of a Family. Pascal's are in lower case.
func Words(family string) (keywords, types []string) {
	return strings.Fields(syntaxes[family].keywords), strings.Fields(syntaxes[family].types)
}
