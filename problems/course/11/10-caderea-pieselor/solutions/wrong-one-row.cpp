// Moves each piece down by one row at most.
void cadere(int a[][51], int n, int m) {
    for (int j = 1; j <= m; j++) {
        for (int i = n - 1; i >= 1; i--) {
            if (a[i + 1][j] == 0) {
                a[i + 1][j] = a[i][j];
                a[i][j] = 0;
            }
        }
    }
}
