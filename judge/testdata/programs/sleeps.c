// TLE: sleeping or waiting after 2 s
#include <unistd.h>
int main(void) { sleep(60); }
