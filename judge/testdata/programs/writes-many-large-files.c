// OLE: wrote more than
#include <stdio.h>
char block[100000], name[16];
int main(void) {
	for (int i = 0; i < 20; i++) { sprintf(name, "%d", i); fwrite(block, 1, sizeof block, fopen(name, "w")); }
}
