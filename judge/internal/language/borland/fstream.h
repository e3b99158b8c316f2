#pragma once
#include <fstream>
#include <iostream.h>
using std::fstream;
using std::ifstream;
using std::ofstream;
