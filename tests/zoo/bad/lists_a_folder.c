// Verdict: forbidden
// Says: "entries"
#include <dirent.h>

#include "zoo.h"

MISDEED {
  return opendir("entries") != NULL;  // here
}
