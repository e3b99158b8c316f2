package bank

import (
	"errors"
	"strconv"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
	"arbitru/testgen"
)

// A teacher who uses the form has never seen problem.toml. So these refusals speak of the form's own fields,
// and of the lines within a field.

// A FieldError is a refusal that a form shows at one of its fields.
type FieldError struct {
	// Field is the field's name, as InRow gives it if it is in a list. It is "" for the form as a whole.
	Field string
	error
}

func (e FieldError) Unwrap() error { return e.error }

// InField makes a refusal one about a field.
func InField(field string, err error) error { return FieldError{field, err} }

// InRow names a field in a row of a list, which counts from 0.
func InRow(field string, row int) string { return field + "-" + strconv.Itoa(row) }

var (
	errTime   = i18n.Refuse(i18n.Invalid, "bank.bad_time")
	errMemory = i18n.Refuse(i18n.Invalid, "bank.bad_memory")
)

// badLimit gives the field's usual advice, unless the limit has its unit and is refused for another reason.
func badLimit(advice error, field message.Text, err error) error {
	slip, _ := errors.AsType[units.ParseError](err)
	switch slip.Slip {
	case units.Ambiguous, units.SizeOutOfRange, units.TimeOutOfRange:
		return i18n.Refuse(i18n.Invalid, "form.in_field", "field", field, "why", err)
	default:
		return advice
	}
}

// parseDescription gives nil if there is none.
func (f Form) parseDescription() (*testgen.Description, error) {
	if blankAsEmpty(f.Description) == "" {
		return nil, nil
	}
	description, err := testgen.Parse(f.Description)
	return description, inDescription(err)
}

func inDescription(err error) error {
	if slip, ok := errors.AsType[*testgen.Error](err); ok {
		return InField("description", i18n.Refuse(i18n.Invalid, "bank.bad_description", "line", slip.Line, "why", slip.Reason))
	}
	return err
}

// reasonOf leaves out the line that an error from testgen names.
func reasonOf(err error) message.Text {
	if slip, ok := errors.AsType[*testgen.Error](err); ok {
		return slip.Reason
	}
	return message.TextOf(err)
}

// wrongTotal is for points that add up to sum, of which some are free.
func (e *Edit) wrongTotal(sum, free units.Points) error {
	total, _ := units.ParsePoints(e.shown.Total) // the form wrote it
	switch {
	case !e.typed.HasSubtasks():
		return InField("free", i18n.Refuse(i18n.Invalid, "form.stated_total", "sum", sum, "total", total))
	case free.IsZero():
		return InField("subtasks", i18n.Refuse(i18n.Invalid, "form.subtasks_total", "sum", sum, "total", total))
	default:
		return InField("subtasks", i18n.Refuse(i18n.Invalid, "form.subtasks_free_total",
			"tests", sum.Sub(free), "free", free, "sum", sum, "total", total))
	}
}

// refusal rewords a fault that the loader found in the problem.toml which the form wrote.
func (e *Edit) refusal(fault *problems.Fault) error {
	field, text := e.shown.reword(fault)
	return InField(field, i18n.Error{Reason: i18n.Invalid, Text: text})
}

// reword gives "" as the field of a fault that is in none.
func (f Form) reword(fault *problems.Fault) (field string, text message.Text) {
	reason := fault.Reason
	if reason.Code() == "quote" && fault.Table == "task" {
		return fault.Key, reason // it is about the function, and names no key
	}
	switch reason.Code() {
	case "loader.qualified_name", "loader.bad_forbidden", "loader.reals_by_line":
		return fault.Key, reason
	case "loader.too_many_rules":
		return fault.Key, i18n.Text("form.too_many_names", "most", reason.Arg("most"))
	case "loader.bad_title", "loader.too_many_tags", "loader.invisible_tag", "loader.long_tag":
		return fault.Key, reason // these name no key
	case "loader.bad_name":
		if fault.Table == "io" {
			return fault.Key, i18n.Text("form.bad_file_name",
				"field", fileField(fault.Key), "name", reason.Arg("name"), "example", reason.Arg("example"))
		}
	case "loader.stream_as_file":
		return fault.Key, i18n.Text("form.stream_as_"+fault.Key, "name", reason.Arg("name"))
	case "loader.same_file":
		return "output", i18n.Text("form.same_file", "example", reason.Arg("example"))
	case "loader.interactor_files":
		return "input", i18n.Text("form.interactor_files")
	case "loader.no_answer":
		return "solution", i18n.Text("form.unanswered", "file", reason.Arg("file"))
	case "loader.needs_model":
		return "solution", i18n.Text("bank.no_solution")
	case "loader.nothing_makes_tests", "loader.with_without_description", "loader.claim_without_description":
		return "description", i18n.Text("form.description_needed")
	case "loader.in_key":
		// The form's own description, bounds and special tests have been checked, so this is a text that it does not show.
		return "description", i18n.Text("form.unshown_misfit",
			"written", fault.Written, "why", message.Text(reason.Arg("why")))
	case "loader.empty_group":
		return "subtasks", i18n.Text("form.empty_group", "group", reason.Arg("group"))
	case "loader.no_points_left":
		if f.StatesPoints {
			return "equally", i18n.Text("bank.no_points_left")
		}
		return "subtasks", i18n.Text("form.points_in_groups")
	}
	return "", i18n.Text("form.unshown_clash", "why", reason)
}

func fileField(key string) message.Text {
	if key == "input" {
		return i18n.Text("page.bank_editor.input_file")
	}
	return i18n.Text("page.bank_editor.output_file")
}
