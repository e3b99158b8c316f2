package manifest

// Rename changes the problem's name. source is the name under which its submissions are saved, or "".
// That follows the problem's name by default, and a grader may include it, so it is written down first.
func (m *Manifest) Rename(name, source string) {
	if source != "" && m.Get("task", "source") == "" {
		m.Set("task", "source", source)
	}
	m.Set("", "name", name)
}
