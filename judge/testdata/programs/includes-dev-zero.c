// CE: does not compile
#include </dev/zero>
