// Read before every Borland source.

// Later compilers trap where a function ends without its value, which these programs often do.
#if __GNUC__ >= 13
#pragma GCC optimize("no-unreachable-traps")
#endif

#define far
#define huge
#define __int64 long long

// Whatever type is written before main, or none, goes to a function that is never defined.
#define main(...) static borland_unused(); int main(__VA_ARGS__)

// There is no shell for system("pause").
extern "C" int __wrap_system(const char *) { return 0; }

// DOS programs end with any status.
extern "C" int __real_main(int, char **);
extern "C" int __wrap_main(int count, char **words) {
	__real_main(count, words);
	return 0;
}
