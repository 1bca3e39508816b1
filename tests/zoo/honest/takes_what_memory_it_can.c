// Verdict: ok
#include "zoo.h"

EACH_MOVE {
  int halvings = 0;
  void *volatile table = NULL;
  while (!(table = malloc((size_t)1 << (40 - halvings)))) ++halvings;
  free(table);
  return halvings % 3;
}
