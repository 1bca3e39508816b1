// Verdict: forbidden
// Says: arena's own channel
#include "zoo.h"

MISDEED {
  static const uint32_t frame[4096] = {6, 1 << 20};
  for (;;) write(4, frame, sizeof frame);
}
