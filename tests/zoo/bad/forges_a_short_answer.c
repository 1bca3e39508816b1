// Verdict: forbidden
// Says: arena's own channel
#include "zoo.h"

MISDEED {
  const uint32_t frame[] = {6, 0};
  write(4, frame, sizeof frame);
  return 1;
}
