// OK:
int main(void) { volatile int a[1000000]; a[5] = 0; return a[5]; }
