// The messages between the host and a launcher. No bot can reach their socket.
#pragma once

#include <sys/types.h>

#include <cstdint>

#include "base/quantity.hpp"
#include "engine/jail/fake_environment.hpp"
#include "engine/jail/handover.hpp"

namespace arena::jail {

// The stack does not count towards the memory limit.
constexpr std::uint64_t bot_stack_size = 16 * mebibyte;
constexpr std::uint64_t bot_stack_mapping = bot_stack_size + 128 * kibibyte;

// The first five tasks start a worker. They come with these descriptors: the pipe from the host,
// the pipe to the host, the bot's library, for some tasks one trusted file, and perhaps a Mailbox.
enum class Task : std::uint32_t {
  play,         // the trusted file is the game, if it has open information
  play_shared,  // like `play`, with several lanes
  find_lines,   // the trusted file is source-lines.so
  find_fields,  // the same, but the library is a game
  check_game,   // the library is a game, and the trusted file is the suite's shared log
  locate,       // ask a worker where its bot is
  interrupt,    // ask a worker to send its FailureReport and exit
  reap,         // kill a worker, and wait for it
};

struct LaunchRequest {
  std::uint64_t memory = 0;
  Task task = Task::play;
  FakeEnvironment fake_environment{};
  int landlock = 0;  // the ABI version to use; 0 if the kernel has none
  pid_t worker = 0;
  bool uses_streams = false;  // see plugin::Imports
  bool trusted = false;       // the bot plays without a jail
  bool has_mailbox = false;
  std::uint8_t unused = 0;  // explicit, because padding would leak host memory to workers
};
static_assert(std::has_unique_object_representations_v<LaunchRequest>);

struct LaunchReply {
  pid_t worker = 0;
  int error = 0;
  int wait_status = 0;
};

}  // namespace arena::jail
