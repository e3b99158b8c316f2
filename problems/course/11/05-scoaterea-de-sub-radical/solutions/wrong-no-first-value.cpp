// Gives a and b values only when it finds a square that divides n.
void radical(int n, int &a, int &b) {
    for (int d = 2; d * d <= n; d++) {
        if (n % (d * d) == 0) {
            a = d;
            b = n / (d * d);
        }
    }
}
