// CE: compiling took more than
template <int N, class T> struct Left;
template <int N, class T> struct Tree : Tree<N - 1, Left<N, T>>, Tree<N - 1, Left<-N, T>> {};
template <class T> struct Tree<0, T> {};
Tree<40, int> tree;
int main() {}
