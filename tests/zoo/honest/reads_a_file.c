// Verdict: ok
// Says: It looked for "weights.txt"
#include "zoo.h"

EACH_MOVE {
  FILE *weights = fopen("weights.txt", "r");
  if (weights == NULL) return 1;
  return fgetc(weights);
}
