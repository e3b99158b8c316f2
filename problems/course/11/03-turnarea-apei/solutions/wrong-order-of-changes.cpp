// Changes b, and then uses it as if it had its old value.
void toarna(int &a, int &b, int c) {
    if (a + b <= c) {
        b = a + b;
        a = 0;
    } else {
        b = c;
        a = a - (c - b);
    }
}
