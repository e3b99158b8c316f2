// MLE: the stack grew
int down(int n) { volatile int a[100000]; a[0] = n; return down(n + 1) + a[0]; }
int main(void) { return down(0); }
