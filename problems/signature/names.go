package signature

import (
	"slices"
	"strings"
)

var (
	cppKeywords = strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char class
		co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default
		delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int linux long
		mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
		reinterpret_cast requires return short signed sizeof static static_assert static_cast std string struct switch
		template this thread_local throw true try typedef typeid typename typeof union unix unsigned using vector virtual
		void volatile wchar_t while xor xor_eq`)
	pythonKeywords = strings.Fields(`False None True and as assert async await break class continue def del elif else
		except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)
	// libraryFunctions could be called in place of a function that the pupil has not written.
	libraryFunctions = strings.Fields(`main abs labs llabs fabs pow sqrt cbrt exp log log2 log10 sin cos tan asin acos
		atan atan2 floor ceil round trunc fmod hypot fmax fmin gamma remainder rand random strlen strcpy strncpy strcat
		strncat strcmp strncmp strchr strrchr strstr strtok atoi atol atoll atof toupper tolower isdigit isalpha isupper
		islower isspace isalnum ispunct printf puts putchar exit`)
	// pythonModules would be hidden by a submission of their name, or would hide it.
	pythonModules = strings.Fields(`abc array bisect builtins calendar cmath code codecs collections copy dataclasses
		datetime decimal encodings enum fractions functools gc grader heapq io itertools json keyword marshal math numbers
		numpy operator os posix queue random re reprlib runpy signal site stat statistics string struct sys time token
		types typing warnings weakref`)
)

// CanBeSource reports whether a submission can be saved under a name without clashing with a file or a module.
func CanBeSource(name string) bool {
	return identifier.MatchString(name) && !slices.Contains(pythonModules, name) && !isOurs(name)
}

// isOurs reports whether a name could be one of the graders' own.
func isOurs(name string) bool {
	return strings.HasPrefix(name, "arbitru") || strings.HasPrefix(name, "_")
}

func (f *function) checkNames() error {
	if slices.Contains(libraryFunctions, f.name) {
		return fail("signature.library_name", "name", f.name)
	}
	if slices.Contains(pythonKeywords, f.name) {
		return fail("signature.reserved_name", "name", f.name)
	}
	names := append([]string{f.name}, namesOf(f.parameters)...)
	for i, name := range names {
		switch {
		case !identifier.MatchString(name):
			return fail("signature.bad_name", "written", quoted(name))
		case slices.Contains(cppKeywords, name), isOurs(name):
			return fail("signature.reserved_name", "name", name)
		case slices.Contains(names[:i], name):
			return fail("signature.same_name", "name", name)
		case slices.Contains(f.Forbid, name):
			return errorAt(forbidKey, "signature.forbidden_name", "name", name)
		}
	}
	return nil
}

// pythonName keeps a parameter such as "in" or "from" from being a keyword.
func pythonName(p *parameter) string {
	if slices.Contains(pythonKeywords, p.name) {
		return p.name + "_"
	}
	return p.name
}
