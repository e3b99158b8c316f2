void toarna(int &a, int &b, int c) {
    int turnat = c - b;
    if (a < turnat)
        turnat = a;
    a -= turnat;
    b += turnat;
}
