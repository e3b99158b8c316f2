// OK:
#define TEN(x) x x x x x x x x x x
int main(void) { int n = 0; TEN(TEN(TEN(TEN(if (n) n = 1 / 0;)))) return n; }
