package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems"
)

// confirm records in a problem's folder that the answer to some of its questions is yes.
func confirm(p *problems.Problem, topics []string) error {
	if p.Dir == "" {
		return badInput("--confirm is for a problem's folder, and %s is not one; "+
			"for a problem in the bank, answer on its page, or in its folder and then add it with --replace", p.Name)
	}
	asked, err := questions.Read(p.FS)
	if err == nil {
		asked, err = asked.Confirm(topics)
	}
	if err != nil {
		return badInput("--confirm: %w", err)
	}
	content, err := asked.File(p)
	if err != nil {
		return err
	}
	name := filepath.Join(p.Dir, questions.FileName)
	return cannotWrite(name, disk.Replace(name, disk.CopyOf(bytes.NewReader(content))))
}

// howToAnswer depends on where the problem is, as only a folder that lasts can be edited.
func howToAnswer(p *problems.Problem, open questions.List) string {
	const advice = "Change the problem until the answer is yes, and then "
	flag := "--confirm " + strings.Join(open.Topics(), ",")
	switch {
	case p.Dir == "":
		return fmt.Sprintf("%ssay so on its page in the bank. Or, in its folder, run: arbitru verify DIR %s\n"+
			"and then: arbitru bank add DIR --replace", advice, flag)
	case isTemporaryImport(p):
		return fmt.Sprintf("To answer, first make it a folder with: arbitru import PATH --out DIR\n"+
			"%srun: arbitru verify DIR %s", advice, flag)
	default:
		return fmt.Sprintf("%srun: arbitru verify %s %s", advice, asTyped(p.Dir), flag)
	}
}

func isTemporaryImport(p *problems.Problem) bool {
	scratch, err := importsPath()
	return err == nil && strings.HasPrefix(p.Dir, scratch+"/")
}

// asTyped writes a folder as a shell takes it, and so that it is no built-in problem's name.
func asTyped(dir string) string {
	here, _ := os.Getwd() // without it the whole path serves
	if inside, found := strings.CutPrefix(dir, here+"/"); found && here != "" {
		dir = "./" + inside
	}
	if strings.ContainsAny(dir, " \t\n\"'\\$`!&;|<>()[]{}*?#~") {
		return "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	return dir
}
