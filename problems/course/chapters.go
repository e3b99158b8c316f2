package course

var chapters = []Chapter{
	{
		Title:  Words{"Citire și calcule", "Reading and calculating"},
		Covers: Words{"expresii, cât și rest, numere reale, timp și unități de măsură", "expressions, quotient and remainder, reals, time and units"},
	},
	{
		Title:  Words{"Decizii", "Decisions"},
		Covers: Words{"comparații, intervale, ani bisecți, cazuri", "comparisons, intervals, leap years, cases"},
	},
	{
		Title:  Words{"Structuri repetitive", "Loops"},
		Covers: Words{"sume, produse, puteri, figuri desenate cu caractere", "sums, products, powers, figures drawn with characters"},
	},
	{
		Title:  Words{"Cifrele unui număr", "Digits"},
		Covers: Words{"sume, oglindit, palindromuri, construirea numerelor, baze", "sums, reversal, palindromes, building numbers, bases"},
	},
	{
		Title:  Words{"Divizibilitate", "Divisibility"},
		Covers: Words{"divizori, numere prime, factori, cmmdc și cmmmc, fracții", "divisors, primes, factors, gcd and lcm, fractions"},
	},
	{
		Title: Words{"Șiruri de numere, fără vectori", "Sequences, with no array"},
		Covers: Words{
			"minim și maxim, numărare, citire până la 0, secvențe, recurențe",
			"least and greatest, counting, reading until 0, runs, recurrences",
		},
	},
	{
		Title:  Words{"Vectori", "Arrays"},
		Covers: Words{"căutare, inserare, ștergere, rotire", "searching, inserting, deleting, rotating"},
	},
	{
		Title: Words{"Algoritmi mai rapizi", "Working faster"},
		Covers: Words{
			"sortare, interclasare, frecvențe, ciurul, sume parțiale, căutare binară",
			"sorting, merging, frequencies, the sieve, partial sums, binary search",
		},
	},
	{
		Title:  Words{"Matrice", "Matrices"},
		Covers: Words{"linii, coloane, diagonale, chenare, construirea unei matrice", "rows, columns, diagonals, borders, building one"},
	},
	{
		Title:  Words{"Șiruri de caractere", "Text"},
		Covers: Words{"caractere, cuvinte, linii cu spații", "characters, words, lines with spaces"},
	},
	{
		Title:  Words{"Funcții", "Functions"},
		Covers: Words{"„scrie funcția”: valori, referințe, vectori", "“write the function”: values, references, arrays"},
	},
	{
		Title:  Words{"Recursivitate și fișiere", "Recursion and files"},
		Covers: Words{"funcții recursive; fișiere, cu limite ca la olimpiadă", "recursive functions; named files, with an olympiad's limits"},
	},
}
