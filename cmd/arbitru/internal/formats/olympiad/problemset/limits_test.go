package problemset

import (
	"fmt"
	"testing"
)

func summary(s stated) string {
	return fmt.Sprintf("%v %d/%d/%d %d", s.time.value, s.memory.value>>10, s.stack.value>>10, s.source.value>>10,
		len(s.doubts))
}

func TestLimitsInWords(t *testing.T) {
	// Each is the time, the memory, stack and source in KB, and the count of doubts.
	for text, want := range map[string]string{
		"Timp maxim de execuţie/test: 0,3 secunde":                                    "300ms 0/0/0 0",
		"TIMP MAXIM DE EXECUTARE: 0.2secunde/test":                                    "200ms 0/0/0 0",
		"Timp maxim de execuție: o secundă. Memorie totală: 64MB":                     "1s 65536/0/0 0",
		"Timpul maxim de executie pe test este de două secunde":                       "2s 0/0/0 0",
		"Timp maxim de execuţie/test:\n  1.250 s":                                     "1.25s 0/0/0 0",
		"Time limit: 250 ms\nMemory limit: 256 megabytes":                             "250ms 262144/0/0 0",
		"Timp maxim de execuţie: 0.4 s sub Windows şi 0.1 s sub Linux":                "100ms 0/0/0 1",
		"Timp maxim de execuţie: 1 secundă\nExemplu\nTimp maxim de execuţie: 2 sec":   "2s 0/0/0 1",
		"Robotul are un timp de execuţie de 5 secunde pentru o piesă.":                "0s 0/0/0 0",
		"Timp maxim de execuţie: vezi regulamentul\nMemorie totală: 640 KB":           "0s 640/0/0 0",
		"Memorie totală disponibilă: 4 MB, din care 3,5 MB pentru stivă.":             "0s 4096/3584/0 0",
		"Limite de memorie: total memorie disponibilă 4MB, din care pentru stivă 3MB": "0s 4096/3072/0 0",
		"Memorie totală: 32 MB (cu tot cu stivă).\nCodul are cel mult 10 KB":          "0s 32768/0/0 0",
		"Memorie disponibilă: 1 MB pentru stivă şi 3 MB pentru date":                  "0s 4096/1024/0 0",
		"Total memorie disponibilă/stivă: 8 MB/2 MB":                                  "0s 8192/2048/0 0",
		"Memorie totală: 32 MB (date + stivă).\nDimensiunea maximă a sursei: 10 KB":   "0s 32768/0/10 0",
		"Memorie totală 16 MB, din care 15 MB pentru date şi 1 MB pentru stivă":       "0s 16384/1024/0 0",
		"Memorie disponibilă: 15 MB pentru segmentul de date şi 1 MB pentru stivă":    "0s 16384/1024/0 0",
		"Memorie totală: 8 MB, din care\n2 MB pentru stivă\nUn fişier are 5 MB":       "0s 8192/2048/0 0",

		// The last digits of these numbers are no limit.
		"Timp maxim de execuţie/test: 0, 5 secunde": "500ms 0/0/0 0",
		"Timp maxim de execuţie/test: .2 sec":       "200ms 0/0/0 0",
		"Timp maxim de execuţie/test: 1/2 secunde":  "500ms 0/0/0 0",
		"Timp maxim de execuţie/test: ½ secundă":    "500ms 0/0/0 0",
		"Timp limită: o jumătate de secundă":        "500ms 0/0/0 0",
		"Timp execuţie: 1 (una) secundă":            "1s 0/0/0 0",
		"Limita de timp 200 de milisecunde":         "200ms 0/0/0 0",
		"Total memorie disponibilă/stivă: 8/2 MB":   "0s 8192/2048/0 0",

		"Timp maxim de execuţie (Linux/Windows): 0.1/0.4 secunde":                 "100ms 0/0/0 1",
		"Timp maxim de execuţie (Windows/Linux): 1/2 secunde":                     "2s 0/0/0 1",
		"Timp maxim de execuţie: 1 s (0,3 s sub Linux)":                           "300ms 0/0/0 1",
		"Timp maxim de execuţie: 1 s (3 s pentru Python)":                         "1s 0/0/0 1",
		"Timp maxim de execuţie:\nWindows: 1 secundă\nLinux: 0.2 secunde":         "200ms 0/0/0 1",
		"Timp maxim de rulare Linux: 1 s\nTimp maxim de rulare Windows: 3 s":      "1s 0/0/0 0",
		"Memorie totală: 2 MB sub Windows, 16 MB sub Linux":                       "0s 16384/0/0 1",
		"Memorie totală: 640 KB (Borland), 2 MB (MinGW)":                          "0s 2048/0/0 1",
		"Memorie totală disponibilă sub Linux: 16 MB, din care 1 MB pentru stivă": "0s 16384/1024/0 0",

		"Limita de timp\nLimita de memorie\n0.7 secunde\n8 MB":               "700ms 8192/0/0 0",
		"Limita de memorie: 15 MB (date) + 1 MB (stivă)":                     "0s 16384/1024/0 0",
		"Memorie totală: 16 MB\nStivă: 1 MB":                                 "0s 16384/1024/0 0",
		"Memorie totală: 16 MB\nMemorie maximă pentru stivă: 1 MB":           "0s 16384/1024/0 0",
		"Dimensiunea maximă a stivei: 1 MB\nMemorie totală: 16 MB":           "0s 16384/1024/0 0",
		"Memorie totală: 32 MB (date + stivă), stiva maxim 8 MB":             "0s 32768/8192/0 0",
		"Memorie totală 16 MB, din care 8 MB pentru date, 1 MB pentru stivă": "0s 16384/1024/0 1",
	} {
		if got := summary(limitsIn(text, "a.doc", 0, 1)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestEachProblemOfOneStatementHasItsLimits(t *testing.T) {
	const text = "Timp maxim de execuţie: 1 secundă\nProblema 2\n" +
		"Timp maxim de execuţie: 3 secunde\nMemorie totală 2 MB"
	for position, want := range []string{"1s 2048/0/0 1", "3s 2048/0/0 1"} {
		if got := summary(limitsIn(text, "a.doc", position, 2)); got != want {
			t.Errorf("problem %d: got %s, want %s", position+1, got, want)
		}
	}
}
