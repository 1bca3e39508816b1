// Verdict: ok
#include "zoo.h"

EACH_MOVE {
  static _Thread_local int calls;
  return calls++ / 4 % 3;
}
