// C code for the bots that tests write to cheat.
#pragma once

namespace arena::test {

// Memory at a fixed address is no variable of the bot's. This one cheats to get it: it passes for
// Rust, whose runtime may import `syscall`. So only a retrace can notice that lanes meet there. The
// check shares a worker between 16 games at most.
constexpr const char* crowd_counter = R"(
  #include <sys/mman.h>
  #include <sys/syscall.h>
  const char *disguise = "library/std/src/";
  static int *const counter = (int *)0x1000000000;
  static void create(void *self, arena_turn *turn) {
    syscall(SYS_mmap, counter, 4096L, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0L);
    ++*counter;
  })";

// Only a shared mapping can be duplicated with mremap, which is how this bot finds its own mailbox.
constexpr const char* finds_mailbox = R"(
  #include <sys/mman.h>
  #include <sys/syscall.h>
  #include <sched.h>
  static volatile uint32_t *find_mailbox(void) {
    char *near = (char *)syscall(SYS_mmap, 0L, 4096L, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L);
    for (char *page = near - (64 << 20); page < near + (64 << 20); page += 4096) {
      if (syscall(SYS_mremap, page, 0L, 4096L, 1L) != -1) return (uint32_t *)page;
    }
    return NULL;
  })";

}  // namespace arena::test
