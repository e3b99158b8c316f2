package bank

import (
	"errors"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
	"arbitru/testgen"
)

// A teacher who uses the form has never seen problem.toml. So these refusals speak of the form's own fields,
// and of the lines within a field.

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

// checkDescription checks the description, and each special test against it.
func (f Form) checkDescription() error {
	if blankAsEmpty(f.Description) == "" {
		return nil
	}
	description, err := testgen.Parse(f.Description)
	if slip, ok := errors.AsType[*testgen.Error](err); ok {
		return i18n.Refuse(i18n.Invalid, "bank.bad_description", "line", slip.Line, "why", slip.Reason)
	} else if err != nil {
		return err
	}
	for i, line := range strings.Split(f.Special, "\n") {
		_, err := description.With(line)
		if slip, ok := errors.AsType[*testgen.Error](err); ok {
			return i18n.Refuse(i18n.Invalid, "form.bad_special", "line", i+1, "why", slip.Reason)
		}
	}
	return nil
}

// refusal rewords a fault that the loader found in the problem.toml which the form wrote.
func (f Form) refusal(fault *problems.Fault) error {
	return i18n.Error{Reason: i18n.Invalid, Text: f.reword(fault)}
}

func (f Form) reword(fault *problems.Fault) message.Text {
	reason := fault.Reason
	switch reason.Code() {
	case "loader.bad_title", "loader.too_many_tags", "loader.invisible_tag", "loader.long_tag":
		return reason // these name no key
	case "loader.bad_name":
		if fault.Table == "io" {
			return i18n.Text("form.bad_file_name",
				"field", fileField(fault.Key), "name", reason.Arg("name"), "example", reason.Arg("example"))
		}
	case "loader.stream_as_file":
		return i18n.Text("form.stream_as_"+fault.Key, "name", reason.Arg("name"))
	case "loader.same_file":
		return i18n.Text("form.same_file", "example", reason.Arg("example"))
	case "loader.interactor_files":
		return i18n.Text("form.interactor_files")
	case "loader.no_answer":
		return i18n.Text("form.unanswered", "file", reason.Arg("file"))
	case "loader.needs_model":
		return i18n.Text("bank.no_solution")
	case "loader.nothing_makes_tests", "loader.with_without_description", "loader.claim_without_description":
		return i18n.Text("form.description_needed")
	case "loader.in_key":
		// The form's own description and special tests have been checked, so this is a text that it does not show.
		return i18n.Text("form.unshown_misfit", "written", fault.Written, "why", message.Text(reason.Arg("why")))
	case "loader.empty_group":
		return i18n.Text("form.empty_group", "group", reason.Arg("group"))
	case "loader.no_points_left":
		if f.StatesPoints {
			return i18n.Text("bank.no_points_left")
		}
		return i18n.Text("form.points_in_groups")
	}
	return i18n.Text("form.unshown_clash", "why", reason)
}

func fileField(key string) message.Text {
	if key == "input" {
		return i18n.Text("page.bank_editor.input_file")
	}
	return i18n.Text("page.bank_editor.output_file")
}
