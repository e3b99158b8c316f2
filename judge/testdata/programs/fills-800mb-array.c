// MLE: more than 2048 KB
volatile int a[200000000];
int main(void) { for (int i = 0; i < 200000000; i++) a[i] = i; }
