// CE: compiling took more than
#define TEN(x) x x x x x x x x x x
#define MILLION(x) TEN(TEN(TEN(TEN(TEN(TEN(x))))))
int main(void) { return MILLION(MILLION(1 +)) 0; }
