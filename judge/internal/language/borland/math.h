#include_next <math.h>
// The C library has functions of these names, which programs give to coordinates.
#define j0 borland_j0
#define j1 borland_j1
#define jn borland_jn
#define y0 borland_y0
#define y1 borland_y1
#define yn borland_yn
