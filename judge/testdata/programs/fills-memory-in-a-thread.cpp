// MLE: more than 2048 KB
#include <thread>
int main() { std::thread([] { volatile char a[3 << 20]; for (auto &c : a) c = 1; }).join(); }
