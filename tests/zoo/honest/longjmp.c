// Verdict: ok
#include <setjmp.h>

#include "zoo.h"

EACH_MOVE {
  jmp_buf start;
  if (setjmp(start) != 0) return 2;
  longjmp(start, 1);
}
