package classlist

import (
	"regexp"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
)

// A sheet is the rows of one tab of a workbook. A text file is read as one sheet with no name.
type sheet struct {
	name         string
	rows         []Row
	bold         map[int]bool // by Row.Number, near the top
	hidden, open bool
	err          error // why it cannot be used, which matters only if it is chosen

	heading int    // the index of its known heading, or -1
	found   Layout // worked out for this sheet alone
}

func (s *sheet) study() {
	s.found, _ = findHeading(s.rows)
	if s.heading = s.found.First - 1; s.heading < 0 {
		s.found = s.guess()
	}
}

// ambiguous reports whether there may be names that only the teacher can point to.
func (s *sheet) ambiguous() bool {
	return s.found.Name == nil && slices.ContainsFunc(s.rows[s.found.First:], func(row Row) bool {
		return slices.ContainsFunc(row.Cells, hasLetter)
	})
}

// headingCells gives the known heading, or else the row above the first pupil unless it is a title.
func (s *sheet) headingCells(first int) []string {
	switch {
	case s.heading >= 0:
		return s.rows[s.heading].Cells
	case first > 0 && first <= len(s.rows) && !s.rows[first-1].isTitle():
		return s.rows[first-1].Cells
	}
	return nil
}

var (
	// A sheet that is named only by a low number is more likely numbered than named for a class.
	classSheet = regexp.MustCompile(`(?i)^(clasa|cls|cl|class|grupa)[ ._]*(a )?(\d|[IVX]+[A-Z]?\b)|^([5-9]|1[0-2])$|` +
		`^(a )?(\d{1,2}(-a|(-a)?[ ._-]*[A-Z]\d?)|[IVX]{1,4}(-a)?[ ._-]*([A-Z]\d?)?)$`)
	personLike = regexp.MustCompile(`^\p{Lu}[\pL.'’-]*( [\pL.'’-]+){0,3} \p{Lu}[\pL.'’-]*$`)
)

func (s *sheet) class() string {
	if name := tidy(s.name); classSheet.MatchString(name) {
		return name
	}
	return ""
}

func sheetNames(sheets []*sheet) (all []string) {
	for _, s := range sheets {
		if s.name != "" {
			all = append(all, s.name)
		}
	}
	return all
}

func chooseSheets(all []*sheet, wanted []string) (used []*sheet, err error) {
	if len(all) == 0 {
		return nil, errNoNames
	}
	for _, name := range wanted {
		i := slices.IndexFunc(all, func(s *sheet) bool { return s.name == name })
		if i < 0 {
			return nil, i18n.Refuse(i18n.Invalid, "list.no_sheet", "name", shorten(tidy(name)))
		} else if slices.Contains(used, all[i]) {
			return nil, i18n.Refuse(i18n.Invalid, "list.sheet_twice", "name", shorten(tidy(name)))
		}
		used = append(used, all[i])
	}
	if used == nil {
		used = sheetsWithLists(all)
	}
	if used == nil {
		open := slices.IndexFunc(all, func(s *sheet) bool { return s.open && !s.hidden })
		if open < 0 {
			open = max(0, slices.IndexFunc(all, func(s *sheet) bool { return !s.hidden }))
		}
		used = all[open : open+1]
	}
	for _, s := range used {
		if s.err != nil {
			return nil, s.err
		}
	}
	return used, nil
}

// sheetsWithLists returns the sheets that hold pupils. It returns none if together they are too long, so that the
// teacher can still choose a few at a time.
func sheetsWithLists(all []*sheet) (used []*sheet) {
	seen, pupils, rows := map[[2]string]bool{}, 0, 0
	for _, s := range all {
		if s.hidden {
			continue
		}
		var list List
		list.add(s, s.found)
		people := mostly(list.Pupils, func(p Pupil) bool { return personLike.MatchString(p.Name) })
		if s.heading < 0 && s.class() == "" && !people {
			continue
		}
		// A class register may repeat its pupils on a sheet for each term.
		before := len(seen)
		for _, pupil := range list.Pupils {
			seen[[2]string{names.Key(pupil.Name), names.Key(pupil.Class)}] = true
		}
		if len(seen) > before {
			used, pupils, rows = append(used, s), pupils+len(list.Pupils), rows+len(s.rows)
		}
	}
	if pupils > MostPupils || rows > mostRows {
		return nil
	}
	return used
}
