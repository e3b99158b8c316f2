double media(int a[], int n) {
    int suma = 0, minim = a[0], maxim = a[0];
    for (int i = 0; i < n; i++) {
        suma += a[i];
        if (a[i] < minim)
            minim = a[i];
        if (a[i] > maxim)
            maxim = a[i];
    }
    return (double)(suma - minim - maxim) / (n - 2);
}
