// OK: the global variables take 7812
volatile int a[200000000];
int main(void) { a[5] = 1; }
