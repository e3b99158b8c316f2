package web

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/classlist"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
)

// takeList keeps a class list for its preview. A script's "import" loads it at once, as the preview would.
func (s *Server) takeList(r *request) error {
	name, file := r.smallFile("file")
	if name == "" {
		file = []byte(r.PostForm.Get("names"))
	}
	plan, err := planList(r, file)
	if err != nil {
		return r.again(err, pupilsPage)
	}
	if r.action() == "import" {
		return s.enrol(r, plan, pupilsPage)
	}
	key := rand.Text()
	s.lists.put(r.view.Who.ID, key, file)
	r.redirect("/teacher/lists/" + key + "?" + url.Values{"class": {r.Form.Get("class")}}.Encode())
	return nil
}

// A listPlan is what loading a list would do.
type listPlan struct {
	classlist.List
	Plan []people.Row
	// Counts is by the action that each row starts with.
	Counts map[people.Action]int
	// Seal is a digest of the plan, by which a plan that has changed since its preview is refused.
	Seal string
	// Query has the teacher's corrections.
	Query template.URL
}

// NameColumns lists all columns, with those of the name first and in their order.
func (p listPlan) NameColumns() []int {
	columns := slices.Clone(p.Layout.Name)
	for column := range p.Columns {
		if !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// chosenLayout is the teacher's correction, whose columns count from 1.
func chosenLayout(form url.Values) (layout classlist.Layout) {
	for _, column := range form["column"] {
		if n := int(number(column)); n != 0 && !slices.Contains(layout.Name, n-1) {
			layout.Name = append(layout.Name, n-1)
		}
	}
	layout.Sheets = form["sheet"]
	if layout.Name != nil {
		layout.Class, layout.First = int(number(form.Get("classes"))), int(number(form.Get("first")))
	}
	return layout
}

func planList(r *request, file []byte) (plan listPlan, err error) {
	if plan.List, err = classlist.Read(file, chosenLayout(r.Form)); err != nil {
		return plan, err
	}
	for i, pupil := range plan.Pupils {
		name := cmp.Or(pupil.Class, strings.Join(strings.Fields(r.Form.Get("class")), " "))
		if class := r.view.Roster().ClassNamed(name); class != nil && (!r.view.Teaches(class) || class.Archived) {
			return plan, i18n.Refuse(i18n.Forbidden, "refusal.others_class", "name", class.Name)
		}
		plan.Pupils[i].Class = name
	}
	plan.Plan, plan.Counts = people.Plan(r.view.Roster(), plan.Pupils, r.view.Manages), map[people.Action]int{}
	for _, row := range plan.Plan {
		plan.Counts[row.Choices[0].Action]++
		plan.Seal += fmt.Sprintln(row.Pupil, row.Choices[0].Key())
	}
	plan.Seal = store.Digest(plan.Seal)
	return plan, nil
}

func (s *Server) listPage(r *request) error {
	file, err := s.lists.get(r)
	if err != nil {
		return err
	}
	plan, err := planList(r, file)
	if isRefusal(err) && len(chosenLayout(r.Form).Name)+len(r.Form["sheet"]) > 0 {
		// A correction that does not work leaves the list as it was read at first.
		r.fault, r.Form = err, url.Values{"class": r.Form["class"]}
		plan, err = planList(r, file)
	}
	if err != nil {
		return err
	}
	query := url.Values{}
	for _, field := range []string{"sheet", "column", "classes", "first", "class"} {
		query[field] = r.Form[field]
	}
	plan.Query = template.URL(query.Encode())
	return r.render("list", plan)
}

func (s *Server) loadList(r *request) error {
	file, err := s.lists.get(r)
	if err != nil {
		return err
	}
	plan, err := planList(r, file)
	if err == nil && plan.Seal != r.PostForm.Get("seal") {
		err = i18n.Refuse(i18n.Conflict, "refusal.list_moved")
	}
	if err != nil {
		return r.again(err, s.listPage)
	}
	for i, row := range plan.Plan {
		chosen := cmp.Or(r.PostForm.Get(fmt.Sprint("row", i)), row.Choices[0].Key())
		at := slices.IndexFunc(row.Choices, func(c people.Choice) bool { return c.Key() == chosen })
		if at < 0 {
			return r.again(school.ErrChoice, s.listPage)
		}
		plan.Plan[i].Choices = row.Choices[at:]
	}
	return s.enrol(r, plan, s.listPage)
}

func (s *Server) enrol(r *request, plan listPlan, form func(*request) error) (err error) {
	if len(plan.Plan) == 0 {
		return r.again(i18n.Refuse(i18n.Invalid, "refusal.no_columns"), form)
	}
	// A pupil of no class is the first teacher's, so a colleague could never reach one again.
	if at := slices.IndexFunc(plan.Plan, people.Row.LacksClass); at >= 0 && !r.view.IsFirstTeacher() {
		return r.again(i18n.Refuse(i18n.Invalid, "refusal.needs_class", "name", plan.Plan[at].Name), form)
	}
	var made slips
	if made.made, err = s.school.Enrol(r.Context(), plan.Plan, r.view.Who.ID, r.view.Teaches); err != nil {
		return r.again(err, form)
	}
	for _, row := range plan.Plan {
		if p := row.Choices[0].Person; p != nil && p.Account && !p.Removed {
			made.Known++
		}
		if row.Repeats && row.Choices[0].Action == people.Skip {
			repeated := i18n.Text("list.repeated", "name", row.Name)
			made.Skipped = append(made.Skipped, i18n.In(r.language).Sentence(repeated))
		}
	}
	for _, skipped := range plan.Skipped {
		made.Skipped = append(made.Skipped, strings.Join(plan.Rows[skipped].Cells, " "))
	}
	r.redirect(s.keepSlips(r, made))
	return nil
}
