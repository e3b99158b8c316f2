package bank

import "testing"

func TestACopyOfAnyExercisePassesThroughTheFormUnchanged(t *testing.T) {
	b := newBank(t)
	for _, e := range b.Course().Exercises {
		original := must(b.Exercise(e.Name))
		edit := must(b.Edit(t.Context(), original))
		form := edit.Form()
		form.Title += " 2"
		got, err := edit.Trial(form)
		if err != nil || got.Digest != original.Digest || got.Title != form.Title {
			t.Errorf("a new title changes the tests of %s, or is not taken (%v)", e.Name, err)
		}
	}
}
