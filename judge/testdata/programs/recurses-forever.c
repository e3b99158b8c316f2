// MLE: more than 2048 KB
int down(volatile int n) { return down(n + 1) + n; }
int main(void) { return down(0); }
