// CE: write int main() instead of void main()
void main() {}
