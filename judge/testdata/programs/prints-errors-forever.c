// OLE: wrote more than
#include <unistd.h>
char block[1 << 20];
int main(void) { for (;;) write(2, block, sizeof block); }
