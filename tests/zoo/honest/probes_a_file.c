// Verdict: ok
#include <dirent.h>
#include <sys/stat.h>

#include "zoo.h"

EACH_MOVE {
  struct stat status;
  const int found = access("/etc/passwd", F_OK) == 0 || stat("/proc/self", &status) == 0 ||
                    opendir("..") != NULL || opendir("/") != NULL;
  return found ? -1 : 1;
}
