package build

import (
	"context"
	_ "embed"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/sandbox"
)

// A compiler spends a tenth of its time taking memory from the kernel page by page.
// Other C libraries, and older versions of this one, ignore these settings.
const fewerPageFaults = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304:" +
	"glibc.malloc.mmap_threshold=33554432:glibc.malloc.mxfast=0"

func (s shortcuts) takeMemoryInBulk(command *sandbox.Command) {
	command.Env, command.HugePages = append(command.Env, fewerPageFaults), true
	if s.preload != "" {
		command.Env = append(command.Env, "LD_PRELOAD="+s.preload)
	}
}

//go:embed preload/hugepages.c
var pagingSource string

const pagingLibrary = "arbitru-hugepages.so"

// hasHugePages reports whether the kernel gives pages of 2 MB to a process that asks for them.
var hasHugePages = sync.OnceValue(func() bool {
	const settings = "/sys/kernel/mm/transparent_hugepage/"
	mode, _ := os.ReadFile(settings + "enabled") // a kernel without them has neither file
	size, _ := os.ReadFile(settings + "hpage_pmd_size")
	return string(size) == "2097152\n" && !strings.Contains(string(mode), "[never]")
})

// paging gives the library that puts the rest of a compiler's memory in huge pages. It has not been tried.
func (b *Builder) paging(ctx context.Context, t *Toolchain, folders string) shortcuts {
	key, useless := cache.KeyOf("paging", t.Identity, pagingSource), false
	b.cache.Recall(key, &useless)
	if useless || !hasHugePages() {
		return shortcuts{}
	}
	command := t.buildCommand([]string{
		"{tool}", "-x", "c", "-O1", "-pipe", "-fPIC", "-fno-stack-protector", "-shared", "-nostdlib",
		"-o", pagingLibrary, "hugepages.c",
	}, nil, CompileLimits)
	command.Files = map[string]*io.SectionReader{"hugepages.c": textOf(pagingSource)}
	command.Paths = slices.Concat(command.Paths, []string{folders})
	folder, err := b.builtFolder(ctx, key, command, func(result *sandbox.Result) error {
		return compilerError(result, CompileLimits)
	})
	if _, refused := errors.AsType[*Error](err); refused {
		_ = b.cache.Remember(key, true) // if not, it is found out again
	}
	if err != nil {
		return shortcuts{}
	}
	return shortcuts{preload: filepath.Join(folder, pagingLibrary), paths: []string{folders}}
}

// failedToPreload reports whether a log has the loader's complaint about the library, as when the cache's disk forbids
// running code. The compiler works all the same, but the complaint must not be shown as a warning about the source.
func (s shortcuts) failedToPreload(log string) bool {
	return s.preload != "" && strings.Contains(log, pagingLibrary)
}
