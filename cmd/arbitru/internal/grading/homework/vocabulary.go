package homework

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/names"
)

// A sense is what a file's or folder's name suggests that it is.
type sense int

const (
	unknown sense = iota
	// ofWork is a name that a pupil gives their own work: "src", "varianta 2".
	ofWork
	ofClass
	ofPerson
)

var (
	// classFolder is a name such as "5A", "clasa 9 B" or "a XI-a C", which is never a pupil's.
	classFolder = regexp.MustCompile(
		`^(?:(?i:clasa|class)[ _-]?)?(?:a )?(?:\d{1,2}(?:-a)?[ _-]?|[IVX]{1,4}(?:-a)?[ _-])[A-Za-z]$`)
	// classCode is a name such as "VA", "XIB2" or "9 MI", which could be initials too.
	classCode  = regexp.MustCompile(`^(?:a )?(?:[5-9]|1[0-3]|V|VI{1,3}|IX|XI{0,2})(?:[ -]a)?[ _.-]?[A-Z]{1,2}\d?$`)
	schoolYear = regexp.MustCompile(`^20\d\d([ _-](20)?\d\d)?$`)
	// A pupil may be known by a number: "elev 3".
	numberedPerson = regexp.MustCompile(`^(elev|eleva|pupil|student|user|concurent|participant) ?\d+$`)
	surname        = regexp.MustCompile(`..(escu|eanu)$`)
	letters        = regexp.MustCompile(`\pL+`)
	digits         = regexp.MustCompile(`\d+`)
	camelCase      = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

	classWords = wordSet(`clasa clasele class cls grupa grupe grup group gr semigrupa subgrupa seria serie anul year
		section sectia elevi elevii pupils students studenti cerc lot sala liceul scoala colegiul school
		prof profesor profesoara submissions download downloads export lucrari classroom`)
	workWords = wordSet(`main src source sources sursa surse program programe solution solutions solutie solutia solutii
		sol rezolvare rezolvari test tests teste tema teme homework problema probleme problem pb ex exercitiu exercitiul
		untitled readme proiect project cod code cpp py python java pascal go rust v var varianta versiune versiunea
		version incercare incercarea attempt try final finala nou noua new vechi veche old backup copie copy folder
		brut bruta brute force optim optima rapid fast lent slow bun buna corect corectat corectata fixed gresit
		ultima prima doua draft ciorna debug release build util utils helper lib other consoleapplication desktop
		hw work assignment assignments`)
	personWords = wordSet(`
		adela adelina adina adrian adriana alex alexandra alexandru alexia alice alin alina amalia ana anamaria
		anastasia anca anda andra andrada andreea andrei anna antonia antonio ariana attila beatrice bianca bob bogdan
		calin camelia carla carmen carol catalin catalina cezar ciprian claudia claudiu codrin constantin corina
		cornel cosmin costel costin cristi cristian cristina dan dana daniel daniela daria darius david delia denis
		denisa diana doina dorin dragos dumitru eduard elena eliza ema emanuel emil emilia emma eric eugen eva fabian
		filip flavia flavius florentina florin florina gabi gabriel gabriela george georgiana gheorghe horia ilinca
		ilie ioan ioana ion ionel ionela ionut irina istvan iulia iulian iuliana iustin john larisa laura laurentiu
		lavinia liviu loredana luca lucia lucian luiza madalin madalina mara marcel maria marian mariana marin mario
		marius mary matei mihaela mihai mihail mihnea mircea miruna monica nicolae nicoleta oana octavian ovidiu
		patricia paul paula petra petre petru radu raluca ramona rares raul razvan rebeca robert roberta roxana
		ruxandra sabina sara sebastian serban sergiu silvia silviu simona sofia sonia sorin stefan stefana stefania
		teodor teodora tiberiu toma traian tudor valentin valentina vasile vera victor victoria viorel vlad vladimir
		zoe zoltan albu barbu ciobanu dima dinu dobre ene kovacs lazar lupu moldovan muresan nagy neagu nistor oprea
		pop popa preda rus rusu sandu stan stanciu stoica szabo ursu voicu`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// wordsOf gives "ana" and "pop" for "AnaPop_2".
func wordsOf(name string) []string {
	return letters.FindAllString(names.Unaccented(camelCase.ReplaceAllString(name, "$1 $2")), -1)
}

func isPersonWord(word string) bool { return personWords[word] || surname.MatchString(word) }

// senseOf takes a name from which the problems' names have been removed.
func senseOf(name string) sense {
	words := wordsOf(name)
	saysNothing := func(word string) bool { return workWords[word] || len(word) == 1 }
	first, _, _ := strings.Cut(strings.ReplaceAll(name, "_", " "), " ")
	switch {
	case slices.ContainsFunc(words, isPersonWord) && (classWords[words[0]] || classFolder.MatchString(first)):
		// "5A Popescu" may be a pupil of 5A, or that teacher's class.
		return unknown
	case slices.ContainsFunc(words, isPersonWord), numberedPerson.MatchString(names.Key(name)):
		return ofPerson
	case classFolder.MatchString(name), classCode.MatchString(name), schoolYear.MatchString(name),
		slices.ContainsFunc(words, func(word string) bool { return classWords[word] }):
		return ofClass
	case name == "", slices.ContainsFunc(words, func(word string) bool { return workWords[word] }) &&
		!slices.ContainsFunc(words, func(word string) bool { return !saysNothing(word) }):
		return ofWork
	default:
		return unknown
	}
}

// isFullPerson is true of "Ana Pop", but not of "Ana".
func isFullPerson(name string) bool { return senseOf(name) == ofPerson && len(wordsOf(name)) > 1 }

// looksLikeFullName is true of "Kwame Mensah", but of "Numere Prime" too.
func looksLikeFullName(name string) bool {
	words := letters.FindAllString(name, -1)
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool {
		return !unicode.IsUpper([]rune(word)[0])
	})
}

// repeats reports whether a name inside a folder is only the folder's again, as in "Ana Pop/ana_final.cpp".
func repeats(name, folder string) bool {
	own, repeated, person := wordsOf(folder), false, senseOf(folder) == ofPerson
	for _, word := range wordsOf(name) {
		if slices.Contains(own, word) || word == strings.Join(own, "") {
			repeated = true
		} else if isPersonWord(word) || !person && !workWords[word] {
			return false
		}
	}
	// "BV/BV_003" and "BV/BV_004" are two pupils.
	numbers := digits.FindAllString(name, -1)
	return repeated && (person || numbers == nil || slices.Equal(numbers, digits.FindAllString(folder, -1)))
}
