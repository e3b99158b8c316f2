// MLE: more than 2048 KB
#include <vector>
int main(int argc, char **) { return std::vector<int>(200000000, argc)[argc * 777] - 1; }
