// Hides the fourth digit from the end too.
#include <cstring>

void ascunde(char s[]) {
    int cifre = 0;
    for (int i = (int)strlen(s) - 1; i >= 0; i--) {
        if (s[i] >= '0' && s[i] <= '9') {
            cifre++;
            if (cifre >= 4)
                s[i] = '*';
        }
    }
}
