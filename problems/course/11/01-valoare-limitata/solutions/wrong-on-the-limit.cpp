// Takes a value equal to the lower limit for one that is too great.
int limiteaza(int x, int a, int b) {
    if (x > a && x < b)
        return x;
    if (x < a)
        return a;
    return b;
}
