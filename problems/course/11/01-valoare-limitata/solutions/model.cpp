int limiteaza(int x, int a, int b) {
    if (x < a)
        return a;
    if (x > b)
        return b;
    return x;
}
