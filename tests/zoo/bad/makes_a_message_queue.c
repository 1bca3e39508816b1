// Verdict: forbidden
// Says: share memory
#include <sys/msg.h>

#include "zoo.h"

MISDEED {
  msgctl(msgget(IPC_PRIVATE, 0600), IPC_RMID, NULL);
  return 1;
}
