package testgen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"arbitru/judge/message"
)

// Claim is a compiled statement about an input, such as "n <= 1000".
type Claim struct {
	text    string
	program *vm.Program
	names   []string    // every identifier in it
	ranOut  atomic.Bool // of steps, on some input
}

const longestClaim = 16 << 10

// Only functions that make sense of an input, and that never consult the clock.
var claimBuiltins = strings.Fields(
	"all any none one count filter map sum len min max abs first last int float floor ceil flatten")

// Claim compiles an expr-lang expression over the values of d, for Validate.
// An array is a list, a matrix a list of rows, and an item under a repeat the
// list of all its values. The functions equal, distinct, ascending and
// descending take a list or a word.
func (d *Description) Claim(text string) (*Claim, error) {
	if len(text) > longestClaim {
		return nil, message.NewError("condition.too_long", "count", longestClaim)
	}
	return d.compile(text, d.environment(func(int) *keptValues { return &keptValues{} }))
}

func (d *Description) compile(text string, environment map[string]any) (*Claim, error) {
	claim := &Claim{text: text}
	text = lookalikes.Replace(text)
	options := []expr.Option{
		expr.Env(environment), expr.AsBool(), expr.MaxNodes(500), expr.DisableAllBuiltins(),
		listTest("equal", false, func(order int) bool { return order == 0 }),
		listTest("ascending", false, func(order int) bool { return order <= 0 }),
		listTest("descending", false, func(order int) bool { return order >= 0 }),
		listTest("distinct", true, func(order int) bool { return order != 0 }),
	}
	for _, name := range claimBuiltins {
		if _, shadowed := d.find(name); !shadowed {
			options = append(options, expr.EnableBuiltin(name))
		}
	}
	tree, err := parser.Parse(text)
	if err == nil {
		// Compile first without the meter, so that an error speaks only of what the user wrote.
		_, err = expr.Compile(text, options...)
	}
	if err == nil {
		environment[meterName] = &meter{}
		claim.program, err = expr.Compile(text, append(options, metered()...)...)
	}
	if err != nil {
		return nil, message.NewError("condition.unreadable",
			"why", briefly(err), "names", strings.Join(d.names(), ", "),
			"example", `"n <= 1000 and ascending(a)"`)
	}
	ast.Walk(&tree.Node, nameCollector{claim})
	return claim, nil
}

type nameCollector struct{ claim *Claim }

func (c nameCollector) Visit(node *ast.Node) {
	if identifier, ok := (*node).(*ast.IdentifierNode); ok {
		c.claim.names = append(c.claim.names, identifier.Value)
	}
}

// briefly gives our own function's message, or else expr's without the excerpt that it draws under it.
func briefly(err error) message.Text {
	if ours, ok := errors.AsType[message.Error](err); ok {
		return ours.Text
	}
	if located, ok := errors.AsType[*file.Error](err); ok {
		// expr gives its errors no type, and this is the usual one.
		if name, isUnknown := strings.CutPrefix(located.Message, "unknown name "); isUnknown {
			return message.With("condition.unknown_name", "name", name)
		}
		return verbatim(located.Message)
	}
	return verbatim(err.Error())
}

func (c *Claim) holds(environment map[string]any) (bool, error) {
	steps := c.newMeter(environment)
	holds, err := c.run(environment, steps)
	if steps.spent > steps.allowed {
		c.ranOut.Store(true)
	}
	if err != nil {
		return false, message.NewError("condition.of_claim", "claim", strconv.Quote(c.text), "why", err)
	}
	return holds, nil
}

func (c *Claim) run(environment map[string]any, steps *meter) (bool, error) {
	environment[meterName] = steps
	machine := vm.VM{MemoryBudget: maxRemembered}
	result, err := machine.Run(c.program, environment)
	if err != nil {
		return false, message.NewError("condition.undecided", "why", briefly(err))
	}
	holds, ok := result.(bool)
	if !ok {
		return false, message.NewError("condition.not_true_or_false", "result", fmt.Sprintf("%.20v", result))
	}
	return holds, nil
}

// listTest defines a function that is true if every two neighbours compare as
// accepts wants, in the list as given or sorted.
func listTest(name string, sorted bool, accepts func(order int) bool) expr.Option {
	return expr.Function(name, func(args ...any) (any, error) {
		switch list := args[0].(type) {
		case []int:
			return neighbours(list, sorted, accepts), nil
		case []float64:
			return neighbours(list, sorted, accepts), nil
		case []string:
			return neighbours(list, sorted, accepts), nil
		case string:
			return neighbours([]byte(list), sorted, accepts), nil
		case []any: // the result of map or filter
			if integers, ok := allOfType[int](list); ok {
				return neighbours(integers, sorted, accepts), nil
			}
			if reals, ok := allOfType[float64](list); ok {
				return neighbours(reals, sorted, accepts), nil
			}
			if words, ok := allOfType[string](list); ok {
				return neighbours(words, sorted, accepts), nil
			}
		}
		return nil, message.NewError("condition.needs_list", "function", name)
	}, new(func(any) bool))
}

func allOfType[T any](list []any) (typed []T, ok bool) {
	typed = make([]T, len(list))
	for i, item := range list {
		if typed[i], ok = item.(T); !ok {
			return nil, false
		}
	}
	return typed, true
}

func neighbours[T cmp.Ordered](list []T, sorted bool, accepts func(order int) bool) bool {
	if sorted {
		list = slices.Sorted(slices.Values(list))
	}
	for i := 1; i < len(list); i++ {
		if !accepts(cmp.Compare(list[i-1], list[i])) {
			return false
		}
	}
	return true
}

// environment gives claims the values that were kept, by name.
func (d *Description) environment(keptOf func(step int) *keptValues) map[string]any {
	environment := map[string]any{}
	for i := range d.steps {
		if s, kept := &d.steps[i], keptOf(i); kept != nil {
			s.expose(environment, *kept, s.loop == outermost)
		}
	}
	return environment
}
