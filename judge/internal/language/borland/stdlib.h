#pragma once
#include_next <stdlib.h>
#include <string.h>

inline void randomize() {}
inline int random(int bound) { return bound ? rand() % bound : 0; }

inline char *itoa(long long number, char *text, int base) {
	char *at = text;
	unsigned long long rest = number >= 0 ? number : base == 10 ? -number : (unsigned)number;
	do *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
	while (rest /= base);
	if (number < 0 && base == 10) *at++ = '-';
	*at = 0;
	return strrev(text);
}
#define ltoa itoa
#define ultoa itoa
