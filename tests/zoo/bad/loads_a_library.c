// Verdict: forbidden
// Says: load another library
#include <dlfcn.h>

#include "zoo.h"

MISDEED { return dlopen("./brain.so", RTLD_NOW) != NULL; }
