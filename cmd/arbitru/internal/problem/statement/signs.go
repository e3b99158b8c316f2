package statement

import "strings"

// Signs of these two kinds get space around them.
const (
	relations  = "=<>≤≥≠≈≡∼∈∉⊂⊆⊃⊇→←↔⇒⇐⇔↦∣∤⋮"
	operations = "+−∗·×÷±∪∩∖⊕⊗∧∨"
)

var typed = map[string]string{"-": "−", "*": "∗", "'": "′", "~": "\u00a0", "&": "\u2003"}

var signs = pairs(`
	le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ mid ∣ nmid ∤ vdots ⋮
	in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ cup ∪ cap ∩ setminus ∖ emptyset ∅ varnothing ∅
	to → rightarrow → gets ← leftarrow ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔ mapsto ↦ uparrow ↑ downarrow ↓
	cdot · times × div ÷ pm ± ast ∗ oplus ⊕ otimes ⊗ land ∧ wedge ∧ lor ∨ vee ∨ neg ¬ lnot ¬ forall ∀ exists ∃ circ ∘
	sum ∑ prod ∏ infty ∞ dots … ldots … cdots ⋯ ddots ⋱ prime ′ ell ℓ angle ∠ triangle △ perp ⊥ parallel ∥ backslash \
	lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ lvert | rvert | vert | | ‖ { { } } lbrace { rbrace }
	alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ
	sigma σ tau τ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Pi Π Sigma Σ Phi Φ Omega Ω`)

// styles gives the CSS class of each command that only changes the look of its argument.
var styles = pairs(`
	text roman textrm roman mbox roman mathrm roman operatorname roman textit italic mathit italic mathcal italic
	textbf bold mathbf bold mathbb bold boldsymbol bold texttt typewriter mathtt typewriter
	overline overline bar overline underline underline`)

var spaces = map[string]string{
	",": "\u202f", ":": "\u202f", ";": "\u00a0", " ": "\u00a0", "quad": "\u2003", "qquad": "\u2003\u2003",
	"mod": " mod ", "bmod": " mod ",
	"!": "", "displaystyle": "", "limits": "", "big": "", "Big": "", "bigg": "", "bigl": "", "bigr": "",
}

func pairs(list string) map[string]string {
	found := map[string]string{}
	for words := strings.Fields(list); len(words) > 1; words = words[2:] {
		found[words[0]] = words[1]
	}
	return found
}
