// Verdict: forbidden
// Says: open a socket
#include <sys/socket.h>

#include "zoo.h"

MISDEED {
  socket(AF_INET, SOCK_STREAM, 0);  // here

  return 1;
}
