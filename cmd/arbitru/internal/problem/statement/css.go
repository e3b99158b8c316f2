package statement

import _ "embed" // for the styles

// CSS styles what Render gives, inside an element of the class "statement".
//
//go:embed statement.css
var CSS string
