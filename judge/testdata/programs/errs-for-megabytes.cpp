// CE: does not compile
template <class A, class B> struct P {};
template <int N> struct Big { using type = P<typename Big<N - 1>::type, P<int, typename Big<N - 1>::type>>; };
template <> struct Big<0> { using type = long; };
int n = Big<16>::type();
