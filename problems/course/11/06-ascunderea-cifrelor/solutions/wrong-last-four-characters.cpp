// Keeps the last four characters, not the last four digits.
#include <cstring>

void ascunde(char s[]) {
    int n = strlen(s);
    for (int i = 0; i < n - 4; i++)
        if (s[i] >= '0' && s[i] <= '9')
            s[i] = '*';
}
