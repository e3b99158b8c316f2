// CE: the compiler wrote more than
int a[200000000] = {1};
int main(int argc, char **argv) { return a[argc]; }
