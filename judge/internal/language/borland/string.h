#pragma once
#include_next <string.h>
#include <ctype.h>
#define index borland_index
#define stricmp strcasecmp
#define strcmpi strcasecmp

inline char *strrev(char *text) {
	for (char *left = text, *right = text + strlen(text); left + 1 < right; left++) {
		char kept = *--right;
		*right = *left;
		*left = kept;
	}
	return text;
}

inline char *strlwr(char *text) {
	for (char *at = text; *at; at++) *at = tolower(*at);
	return text;
}

inline char *strupr(char *text) {
	for (char *at = text; *at; at++) *at = toupper(*at);
	return text;
}

// Programs delete a letter with strcpy(s, s + 1), which needs a copy from left to right.
inline char *borland_strcpy(char *to, const char *from) { return (char *)memmove(to, from, strlen(from) + 1); }
#define strcpy borland_strcpy
