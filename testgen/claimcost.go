package testgen

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"

	"arbitru/judge/message"
)

// A claim may take baseSteps on any input, and stepsPerValue more for each value
// that it can see. So a few passes over a long list fit, and all pairs of a short one.
const (
	baseSteps     = 30_000_000
	stepsPerValue = 20
	// A claim that has run out of steps once must be rewritten anyway, so later inputs allow it fewer.
	baseStepsOnceRefused = 1_000_000
)

// No description can give a value these names.
const meterName, chargeName = "$meter", "$charge"

// A meter counts the steps of one claim on one input; expr itself cannot stop a loop.
type meter struct{ allowed, spent int }

func (c *Claim) newMeter(environment map[string]any) *meter {
	base := baseSteps
	if c.ranOut.Load() {
		base = baseStepsOnceRefused
	}
	values := meter{allowed: 1 << 62}
	for _, value := range environment {
		values.spendOn(value)
	}
	return &meter{allowed: base + stepsPerValue*values.spent}
}

// spendOn counts a step for each item and letter in value, however deep.
func (m *meter) spendOn(value any) {
	switch value := value.(type) {
	case int, float64, bool:
	case string:
		m.spent += len(value)
	case []int:
		m.spent += len(value)
	case []float64:
		m.spent += len(value)
	default:
		if list := reflect.ValueOf(value); list.Kind() == reflect.Slice {
			for i := 0; i < list.Len() && m.spent <= m.allowed; i++ {
				m.spent++
				m.spendOn(list.Index(i).Interface())
			}
		}
	}
}

// charge takes a meter, a value, and the steps of a loop for each of its items, or 0 if it is read whole.
func charge(args ...any) (any, error) {
	m := args[0].(*meter)
	value := args[1]
	perItem := args[2].(int)
	if perItem == 0 {
		m.spendOn(value)
	} else if list := reflect.ValueOf(value); list.Kind() == reflect.Slice || list.Kind() == reflect.String {
		m.spent += perItem * list.Len()
	}
	if m.spent > m.allowed {
		return nil, message.NewError("condition.too_slow", "count", m.allowed)
	}
	return nil, nil
}

// metered makes a program charge for each list or word before it goes through it.
func metered() []expr.Option {
	return []expr.Option{expr.Function(chargeName, charge), expr.Patch(&chargeInserter{})}
}

type chargeInserter struct{ inserted int }

func (c *chargeInserter) Visit(node *ast.Node) {
	var arguments []ast.Node
	switch n := (*node).(type) {
	case *ast.BinaryNode:
		c.insert(&n.Left, 0)
		c.insert(&n.Right, 0)
	case *ast.CallNode:
		arguments = n.Arguments
	case *ast.BuiltinNode:
		if !slices.Contains([]string{"first", "last"}, n.Name) && (n.Name != "len" || !isList(n.Arguments[0])) {
			arguments = n.Arguments
		}
	}
	if len(arguments) == 2 {
		if body, isLoop := arguments[1].(*ast.PredicateNode); isLoop {
			const nodesPerStep = 10
			var size nodeCounter
			ast.Walk(&body.Node, &size)
			c.insert(&arguments[0], 1+int(size)/nodesPerStep)
			return
		}
	}
	for i := range arguments {
		c.insert(&arguments[i], 0)
	}
}

func isComputed(node ast.Node) bool {
	switch node.(type) {
	case *ast.IntegerNode, *ast.FloatNode, *ast.StringNode:
		return false
	}
	return true
}

func isList(node ast.Node) bool { return node.Type().Kind() == reflect.Slice }

func (c *chargeInserter) insert(node *ast.Node, perItem int) {
	switch n := (*node).(type) {
	case *ast.StringNode, *ast.NilNode:
		return
	case *ast.ArrayNode:
		if perItem == 0 && !slices.ContainsFunc(n.Nodes, isComputed) {
			return
		}
	case *ast.BinaryNode:
		if n.Operator == ".." && perItem == 0 {
			return // "x in 1..9" makes no list, and any other range counts against the memory budget
		}
	}
	if kind := (*node).Type().Kind(); kind == reflect.Int || kind == reflect.Float64 || kind == reflect.Bool {
		return
	}
	// "let x = node; charge(x); x" keeps the node's type, which expr's optimizer needs.
	c.inserted++
	name := fmt.Sprint("$charged", c.inserted)
	named := func(name string) ast.Node { return &ast.IdentifierNode{Value: name} }
	call := &ast.CallNode{
		Callee:    named(chargeName),
		Arguments: []ast.Node{named(meterName), named(name), &ast.IntegerNode{Value: perItem}},
	}
	ast.Patch(node, &ast.VariableDeclaratorNode{
		Name: name, Value: *node, Expr: &ast.SequenceNode{Nodes: []ast.Node{call, named(name)}},
	})
}

type nodeCounter int

func (c *nodeCounter) Visit(*ast.Node) { *c++ }
