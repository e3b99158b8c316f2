// Empties the old cell last, which erases a piece that did not move.
void cadere(int a[][51], int n, int m) {
    for (int j = 1; j <= m; j++) {
        int liber = n;
        for (int i = n; i >= 1; i--) {
            if (a[i][j] != 0) {
                a[liber][j] = a[i][j];
                a[i][j] = 0;
                liber--;
            }
        }
    }
}
