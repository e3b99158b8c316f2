#pragma once
// There is no screen to clear, and nobody to wait for.
inline void clrscr() {}
inline int getch() { return '\r'; }
inline int getche() { return '\r'; }
