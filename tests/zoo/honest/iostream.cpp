// Verdict: ok
#include <iomanip>
#include <iostream>
#include <sstream>

#include "zoo.h"

EACH_MOVE {
  std::ios::sync_with_stdio(false);
  std::ostringstream text;
  text << std::setw(5) << 1.5;
  std::cout << text.str() << std::endl;
  std::cerr << "\x1b[2J";
  return std::cout.good() ? text.str().size() % 3 : -1;
}
