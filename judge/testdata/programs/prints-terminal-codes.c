// RE: \x1b]0;title\x07
#include <stdio.h>
int main(void) { fputs("\033]0;title\a", stderr); return 1; }
