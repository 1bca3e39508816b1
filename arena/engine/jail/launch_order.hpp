// The messages between the host and a launcher. No bot can reach this socket.
#pragma once

#include <sys/types.h>

#include <cstdint>

#include "base/quantity.hpp"
#include "engine/jail/fake_environment.hpp"
#include "engine/jail/handover.hpp"

namespace arena::jail {

// The stack is apart from the memory limit.
constexpr std::uint64_t bot_stack_size = 16 * mebibyte;
constexpr std::uint64_t bot_stack_mapping = bot_stack_size + 128 * kibibyte;

// The first four start a worker. Its descriptors are the pipe that it reads, the one that it
// writes, the bot, and maybe a trusted plugin.
enum class Task : std::uint32_t {
  play,         // the plugin is the rules, for a game of open information
  play_shared,  // likewise, with several lanes
  find_lines,   // the plugin is the line finder
  check_game,   // a game is in the bot's place, and the suite's logbook in the plugin's
  interrupt,    // ask a worker for its last words
  reap,         // kill a worker, and wait for it
};

struct LaunchOrder {
  std::uint64_t memory = 0;
  Task task = Task::play;
  FakeEnvironment fake_environment{};
  int landlock = 0;  // the version to use; 0 if the user has agreed to do without
  pid_t worker = 0;
  bool uses_streams = false;  // see plugin::Imports
  bool trusted = false;       // it plays without a jail
  std::uint16_t unused = 0;   // padding would carry bytes of the host's to the workers
};
static_assert(std::has_unique_object_representations_v<LaunchOrder>);

struct LaunchReport {
  pid_t worker = 0;
  int error = 0;
  int wait_status = 0;
};

}  // namespace arena::jail
