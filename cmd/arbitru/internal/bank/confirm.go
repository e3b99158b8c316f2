package bank

import (
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
)

// Confirm answers yes to the problem's questions on some topics.
func (e *Edit) Confirm(topics []string) error {
	if len(topics) == 0 {
		return i18n.Refuse(i18n.Invalid, "question.none_ticked")
	}
	asked, err := questions.Read(e.folder)
	if err != nil {
		return err
	}
	asked, err = asked.Confirm(topics)
	if err != nil {
		return err
	}
	content, err := asked.File(e.from)
	if err != nil {
		return err
	}
	return e.Put(questions.FileName, content)
}
