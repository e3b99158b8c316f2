// MLE: the stack grew
int main(void) {
	volatile int a[200000000];
	for (int i = 0; i < 200000000; i++) a[i] = i;
}
