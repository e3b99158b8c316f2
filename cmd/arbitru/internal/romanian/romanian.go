// Package romanian puts the judge's messages into Romanian for pupils. Messages
// are stored in English, so it works on their text; what it does not know, such
// as a compiler's or a checker's words, it leaves as it is.
package romanian

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// In a phrase, § stands for a word or a quantity, which is carried over in order. Longer phrases come first.
var phrases = [][2]string{
	{"the program used more than § of memory", "programul a folosit mai mult de § de memorie"},
	{"the program asked for more than § of memory", "programul a cerut mai mult de § de memorie"},
	{"the stack grew past its limit of §", "stiva a depășit limita ei de §"},
	{"the stack grew past §", "stiva a depășit §"},
	{"the recursion is too deep or a local array too large", "recursivitatea este prea adâncă sau un tablou local este prea mare"},
	{"the program wrote more than §", "programul a scris mai mult de §"},
	{"the program created more than § files", "programul a creat mai mult de § de fișiere"},
	{"the program ran for more than §", "programul a rulat mai mult de §"},
	{"the program was still sleeping or waiting after §", "programul încă aștepta după §"},
	{"the program suspended itself and would never have finished", "programul s-a suspendat singur și nu s-ar mai fi terminat"},
	{"the program started more than § threads", "programul a pornit mai mult de § de fire de execuție"},
	{"the program kept trying something that is not allowed", "programul a tot încercat ceva ce nu este permis"},
	{"the program returned §; it must end with return 0", "programul a returnat §; trebuie să se termine cu return 0"},
	{"the program did not end with return 0", "programul nu s-a terminat cu return 0"},
	{"the judge could not run your program; that is not your fault, and it is not a zero", "evaluatorul nu a putut rula programul tău; nu este vina ta și nu înseamnă zero puncte"},
	{"the program returned § instead of 0", "programul a returnat § în loc de 0"},
	{"the program touched memory that is not its own", "programul a accesat memorie care nu îi aparține"},
	{"check array sizes and indices", "verifică dimensiunile tablourilor și indicii"},
	{"the program divided by zero", "programul a împărțit la zero"},
	{"the program aborted", "programul s-a oprit forțat"},
	{"the program crashed", "programul s-a oprit cu o eroare"},
	{"check that every function returns a value", "verifică dacă fiecare funcție returnează o valoare"},
	{"the program was ended by signal §", "programul a fost oprit de semnalul §"},
	{"the sandbox refused the system calls", "evaluatorul a refuzat apelurile de sistem"},
	{"the sandbox refused the system call", "evaluatorul a refuzat apelul de sistem"},

	{"the source does not compile", "sursa nu se compilează"},
	{"the source has § bytes; the limit is § (§ bytes)", "mărimea sursei în octeți este §; limita este § (§)"},
	{"the source has no main method", "sursa nu are metoda main"},
	{"the compiler made a library, not a program; check that the source has a main function", "compilatorul a produs o bibliotecă, nu un program; verifică dacă sursa are funcția main"},
	{"the compiler made no program", "compilatorul nu a produs niciun program"},
	{"compiling took more than § of memory", "compilarea a cerut mai mult de § de memorie"},
	{"compiling took more than §", "compilarea a durat mai mult de §"},
	{"the compiler wrote more than §; a huge array with starting values is stored whole in the program", "compilatorul a scris mai mult de §; un tablou uriaș cu valori inițiale este păstrat întreg în program"},
	{"write int main() instead of void main(), and end it with return 0;", "scrie int main() în loc de void main() și încheie cu return 0;"},
	{"conio.h exists only on Windows and DOS; remove it, and getch() and clrscr() too", "conio.h există doar pe Windows și DOS; șterge-l, împreună cu getch() și clrscr()"},
	{"write #include <fstream> or <iostream> without .h, then using namespace std;", "scrie #include <fstream> sau <iostream> fără .h, apoi using namespace std;"},
	{"windows.h, dos.h, stdafx.h and pch.h exist only on Windows; remove them", "windows.h, dos.h, stdafx.h și pch.h există doar pe Windows; șterge-le"},
	{"write long long instead of __int64", "scrie long long în loc de __int64"},
	{"the global arrays are far too large; make them smaller", "tablourile globale sunt mult prea mari; micșorează-le"},
	{"the program has no main function", "programul nu are funcția main"},
	{"%I64d works only on Windows; write %lld", "%I64d merge doar pe Windows; scrie %lld"},

	{"the answer looks like a 32-bit overflow: the number does not fit in an int, so use long long (int64 in Pascal)", "răspunsul pare o depășire pe 32 de biți: numărul nu încape în int, așa că folosește long long (int64 în Pascal)"},
	{"but this problem reads from the keyboard (standard input)", "dar la această problemă se citește de la tastatură (intrarea standard)"},
	{"but this problem prints to the screen (standard output)", "dar la această problemă se afișează pe ecran (ieșirea standard)"},
	{"the program never opens §; read from that file, not from the keyboard", "programul nu deschide §; citește din acest fișier, nu de la tastatură"},
	{"but the name must be exactly §: capital and small letters differ", "dar numele trebuie să fie exact §: literele mari și cele mici sunt diferite"},
	{"but the name must be", "dar numele trebuie să fie"},
	{"the program opens", "programul deschide"},
	{"the program wrote to", "programul a scris în"},
	{"the program printed to the screen", "programul a afișat pe ecran"},
	{"the program printed nothing", "programul nu a afișat nimic"},
	{"check that the program writes the answer and closes the file", "verifică dacă programul scrie răspunsul și închide fișierul"},
	{"§ was not created", "§ nu a fost creat"},
	{"§ is empty", "§ este gol"},
	{"the program and the judge waited for each other; flush the output after each line, as cout << endl does", "programul și evaluatorul s-au așteptat unul pe altul; golește ieșirea după fiecare linie, cum face cout << endl"},
	{"warning: the global variables take §, more than the limit of §; only the part that is used counts here, but other judges may refuse the program", "atenție: variabilele globale ocupă §, peste limita de §; aici contează doar partea folosită, dar alte evaluatoare pot respinge programul"},
	{"warning: the program used §, over 90% of the limit of §; other judges may measure more", "atenție: programul a folosit §, peste 90% din limita de §; alte evaluatoare pot măsura mai mult"},

	{"line §, value §:", "linia §, valoarea §:"},
	{"line §:", "linia §:"},
	{"expected nothing more, got §", "nu trebuia să mai urmeze nimic, dar ai scris §"},
	{"expected §, got nothing", "trebuia §, dar nu ai scris nimic"},
	{"expected §, got §", "trebuia §, dar ai scris §"},
	{"more output than the answer has; it was not scored", "ai scris mai mult decât răspunsul; restul nu s-a punctat"},
	{"a long value has the wrong length", "o valoare lungă nu are lungimea corectă"},
	{"the spaces or line ends differ from the answer's", "spațiile sau sfârșiturile de linie diferă de cele din răspuns"},
	{"the output is partly right", "răspunsul este parțial corect"},
	{"the output is wrong", "răspunsul este greșit"},
}

type rule struct {
	english  *regexp.Regexp
	romanian string
}

var rules = sync.OnceValue(func() (all []rule) {
	for _, phrase := range phrases {
		english := strings.ReplaceAll(regexp.QuoteMeta(phrase[0]), "§", `([\d.]+ (?:[KM]?B|s)\b|\S+)`)
		romanian := phrase[1]
		for group := 1; strings.Contains(romanian, "§"); group++ {
			romanian = strings.Replace(romanian, "§", "${"+strconv.Itoa(group)+"}", 1)
		}
		all = append(all, rule{regexp.MustCompile(english), romanian})
	}
	return all
})

// Translate returns a message of the judge's in Romanian.
func Translate(message string) string {
	if message == "" {
		return ""
	}
	for _, r := range rules() {
		message = r.english.ReplaceAllString(message, r.romanian)
	}
	return message
}

// Decimal writes a figure, such as "66.67" or "0.5 s", with a decimal comma.
func Decimal(figure string) string { return strings.Replace(figure, ".", ",", 1) }
