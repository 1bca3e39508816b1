/* Tests run beside each other, so their machine is never quiet for sure. Preloaded into the arena,
 * this library makes up /proc/stat: a machine on which only the arena and its children run. While
 * the working folder has a file named "busy", a neighbour also takes a whole core. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <glob.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static double seconds_on(clockid_t clock) {
  struct timespec now = {0, 0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* In the kernel's ticks, with all of the process's descendants. */
static double cpu_time_of(int process) {
  clockid_t clock;
  if (clock_getcpuclockid(process, &clock) != 0) return 0;
  double ticks = 100 * seconds_on(clock);
  char text[1024];
  snprintf(text, sizeof text, "/proc/%d/stat", process);
  FILE *file = fopen(text, "re");
  if (file == NULL) return ticks;
  if (fgets(text, sizeof text, file) != NULL) {
    long ended_user = 0, ended_system = 0;
    sscanf(strrchr(text, ')'), ") %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld",
           &ended_user, &ended_system);
    ticks += (double)(ended_user + ended_system);
  }
  fclose(file);
  glob_t lists;
  snprintf(text, sizeof text, "/proc/%d/task/*/children", process);
  if (glob(text, 0, NULL, &lists) != 0) return ticks;
  for (size_t index = 0; index < lists.gl_pathc; ++index) {
    if ((file = fopen(lists.gl_pathv[index], "re")) == NULL) continue;
    for (int child = 0; fscanf(file, "%d", &child) == 1;) ticks += cpu_time_of(child);
    fclose(file);
  }
  globfree(&lists);
  return ticks;
}

/* The C++ library of GCC 12 calls this one, and that of GCC 14 the next. */
__attribute__((visibility("default"))) FILE *fopen64(const char *path, const char *mode) {
  FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen64");
  if (strcmp(path, "/proc/stat") != 0) return real(path, mode);
  const double neighbour = access("busy", F_OK) == 0 ? 100 * seconds_on(CLOCK_MONOTONIC) : 0;
  const int made_up = memfd_create("stat", MFD_CLOEXEC);
  dprintf(made_up, "cpu%d %.0f 0 0 0 0 0 0 0\n", sched_getcpu(), cpu_time_of(getpid()) + neighbour);
  lseek(made_up, 0, SEEK_SET);
  return fdopen(made_up, "r");
}

__attribute__((visibility("default"))) FILE *fopen(const char *path, const char *mode) {
  return fopen64(path, mode);
}
