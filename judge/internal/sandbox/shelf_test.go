package sandbox

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

type knownText struct{ *strings.Reader }

func (k knownText) Identity() (string, int64) {
	text, _ := io.ReadAll(io.NewSectionReader(k, 0, k.Size()))
	return string(text), k.Size()
}

func TestAKeptTestIsTheSameForEveryRunAndHiddenFromOthers(t *testing.T) {
	_, program := buildStatic(t, `#include <dirent.h>
		#include <fcntl.h>
		#include <stdio.h>
		#include <sys/stat.h>
		#include <unistd.h>
		void spoil(const char *path) {
			chmod(path, 0666);
			int fd = open(path, O_WRONLY);
			write(fd, "!", 1), ftruncate(fd, 1), unlink(path);
		}
		int main(void) {
			char piped[9], named[9];
			struct stat a, b;
			fstat(0, &a), stat("a.in", &b), usleep(2000);
			if (a.st_atim.tv_nsec != a.st_mtim.tv_nsec || b.st_atim.tv_nsec != b.st_mtim.tv_nsec) puts("read before");
			scanf("%8s", piped), fscanf(fopen("a.in", "r"), "%8s", named);
			printf("%s %s", piped, named);
			spoil("a.in"), spoil("/dev/stdin");
			const char *folders[] = {".", "..", "../.."};
			for (int i = 0; i < 3; i++) {
				DIR *folder = opendir(folders[i]);
				for (struct dirent *entry; folder && (entry = readdir(folder));)
					if (entry->d_name[0] == '#') printf(" and %s", entry->d_name);
			}
		}`)
	s := open(t)
	for i := range 3 * shelfFiles {
		text := fmt.Sprint("#", i/3)
		content := io.NewSectionReader(knownText{strings.NewReader(text)}, 0, int64(len(text)))
		result, err := s.Run(t.Context(), Command{
			Args: []string{"program"}, Executable: program, Limits: roomy,
			Stdin: content, Files: map[string]*io.SectionReader{"a.in": content},
		})
		if err != nil {
			t.Fatal(err)
		}
		printed, _ := io.ReadAll(result.Stdout())
		kept := result.lease.shelf
		_, linked := kept[label{"#0", true}]
		result.Close()
		if string(printed) != text+" "+text {
			t.Fatalf("run %d printed %q", i, printed)
		}
		if i == 0 && linked != s.Confinement().Namespaces || len(kept) == 0 || len(kept) > shelfFiles {
			t.Fatalf("after run %d the shelf holds %v", i, kept)
		}
	}
}
