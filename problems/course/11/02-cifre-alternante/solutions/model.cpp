bool alternant(int n) {
    while (n >= 10) {
        int ultima = n % 10;
        int penultima = n / 10 % 10;
        if (ultima % 2 == penultima % 2)
            return false;
        n /= 10;
    }
    return true;
}
