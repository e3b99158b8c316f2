package protocol

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Reply is what a checker or interactor left when it exited by itself.
type Reply struct {
	Test
	ExitCode int
	// Stdout and Stderr are the start of each stream; StderrEnds has the end too.
	Stdout, Stderr, StderrEnds string
	File                       func(name string) (text string, exists bool)
}

// Ruling is what a reply means.
type Ruling struct {
	// Share is the part of the test earned, from 0 to 1.
	Share units.Points
	Words string
	// Remark is set if Words are a stock phrase.
	Remark Remark
}

// Remark is a stock phrase such as CMS's "translate:wrong", which the judge words in the reader's language.
type Remark int

// The remarks.
const (
	Wrong Remark = iota + 1
	PartlyRight
)

var whole = units.Ratio(1, 1)

func (r Reply) badExit() error { return message.NewError("protocol.returned", "status", r.ExitCode) }

// scored reads "NUMBER message", where the number is from 0 to most. On a test
// worth nothing, whose points cannot be divided, any score above 0 is full.
func scored(text string, most units.Points) (Ruling, error) {
	word := append(strings.Fields(text), "")[0]
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(value) {
		return Ruling{}, message.NewError("protocol.no_score", "written", fmt.Sprintf("%.40q", word))
	}
	ruling := Ruling{Words: strings.TrimPrefix(strings.TrimSpace(text), word)}
	// Adding 0 turns -0 into 0.
	score, err := units.ParsePoints(strconv.FormatFloat(value+0, 'f', 9, 64))
	switch {
	case err == nil && most.IsZero():
		if !score.IsZero() {
			ruling.Share = whole
		}
	case err != nil || score.Cmp(most) > 0:
		return Ruling{}, message.NewError("protocol.score_outside", "written", fmt.Sprintf("%.40s", word), "most", most)
	default:
		ruling.Share = score.Div(most)
	}
	return ruling, nil
}

// printedScore reads a score from standard output. The message may be on either stream.
func (r Reply) printedScore(most units.Points) (Ruling, error) {
	if r.ExitCode != 0 {
		return Ruling{}, r.badExit()
	}
	ruling, err := scored(r.Stdout, most)
	ruling.Words = cmp.Or(strings.TrimSpace(ruling.Words), r.Stderr)
	return ruling, err
}

func readPercent(r Reply) (Ruling, error)   { return r.printedScore(units.Ratio(100, 1)) }
func readInfoarena(r Reply) (Ruling, error) { return r.printedScore(r.Points) }
func readOJI(r Reply) (Ruling, error)       { return r.printedScore(wholePoints(r.Points)) }

var cmsRemarks = map[string]Remark{"translate:wrong": Wrong, "translate:partial": PartlyRight}

func readCMS(r Reply) (Ruling, error) {
	ruling, err := r.printedScore(whole)
	ruling.Remark = cmsRemarks[strings.TrimSpace(ruling.Words)]
	return ruling, err
}

// The first such line is testlib's verdict. A later one may be quoted from the submission's output.
var testlibVerdict = regexp.MustCompile(
	`(?m)^(?:wrong answer|wrong output format|unexpected eof|FAIL|points |partially correct \((\d{1,9})\)(.*))`)

// readPartlyCorrect reads quitf(_pc(n), ...), whose exit status n alone would pass for another verdict.
func readPartlyCorrect(r Reply) (ruling Ruling, partly bool, err error) {
	match := testlibVerdict.FindStringSubmatch(r.StderrEnds)
	if match == nil || match[1] == "" {
		return ruling, false, nil
	}
	// Some builds of testlib add 50 to the status.
	if n, _ := strconv.Atoi(match[1]); r.ExitCode != n%256 && r.ExitCode != (n+50)%256 {
		return ruling, false, nil
	}
	most := units.Ratio(100, 1)
	if r.Scale == "points" {
		most = r.Points
	}
	ruling, err = scored(match[1]+" "+match[2], most)
	return ruling, true, err
}

func readTestlib(r Reply) (Ruling, error) {
	const wrong, malformed, extraOutput, points, earlyEnd = 1, 2, 4, 7, 8
	if ruling, partly, err := readPartlyCorrect(r); partly {
		return ruling, err
	}
	switch r.ExitCode {
	case 0:
		return Ruling{Share: whole}, nil
	case wrong, malformed, extraOutput, earlyEnd:
		return Ruling{Words: r.Stderr}, nil
	case points:
		// A checker may log before it gives its verdict.
		said := "\n" + r.StderrEnds
		at := strings.LastIndex(said, "\npoints ")
		if at < 0 {
			return Ruling{}, message.NewError("protocol.no_points", "status", points)
		}
		most := map[string]units.Points{"fraction": whole, "percent": units.Ratio(100, 1), "points": r.Points}[r.Scale]
		ruling, err := scored(said[at+len("\npoints "):], most)
		if err != nil {
			err = message.NewError("protocol.see_scale", "why", err)
		}
		return ruling, err
	default:
		return Ruling{}, r.badExit()
	}
}

func readKattis(r Reply) (ruling Ruling, err error) {
	const right, wrong = 42, 43
	switch r.ExitCode {
	case right:
		ruling.Share = whole
		if text, exists := r.File("score.txt"); exists {
			ruling, err = scored(text, r.Points)
		} else if text, exists := r.File("score_multiplier.txt"); exists {
			ruling, err = scored(text, whole)
		}
	case wrong:
	default:
		err = r.badExit()
	}
	forTeam, _ := r.File("teammessage.txt")
	forJudge, _ := r.File("judgemessage.txt")
	ruling.Words = cmp.Or(forJudge, forTeam)
	if err != nil && forJudge != "" {
		err = message.NewError("protocol.and_said",
			"why", err, "said", fmt.Sprintf("%.360s", strings.TrimSpace(forJudge)))
	}
	return ruling, err
}
