// OLE: more than 64 files
#include <stdio.h>
int main(void) { char name[16]; for (int i = 0; i < 500; i++) { sprintf(name, "%d", i); fclose(fopen(name, "w")); } }
