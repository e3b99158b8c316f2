// RE: returned 3; it must end with return 0
int main(void) { return 3; }
