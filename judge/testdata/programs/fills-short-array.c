// OK: over 90% of the limit
volatile short a[1000000];
int main(void) { for (int i = 0; i < 1000000; i++) a[i] = i; }
