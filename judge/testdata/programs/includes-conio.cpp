// CE: conio.h exists only on Windows
#include <conio.h>
int main() { getch(); }
