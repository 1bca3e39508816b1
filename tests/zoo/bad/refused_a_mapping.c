// Verdict: memory
// Says: 256MiB
#include <sys/mman.h>

#include "zoo.h"

MISDEED { return *(char *)mmap(NULL, 1 << 30, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }
