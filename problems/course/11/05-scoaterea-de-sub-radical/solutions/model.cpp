void radical(int n, int &a, int &b) {
    a = 1;
    b = n;
    for (int d = 2; d * d <= b; d++) {
        while (b % (d * d) == 0) {
            a *= d;
            b /= d * d;
        }
    }
}
