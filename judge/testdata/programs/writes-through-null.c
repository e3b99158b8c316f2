// RE: SIGSEGV
int main(void) { volatile int *volatile p = 0; *p = 1; }
