// The messages between the host and the supervisor, which is the program that runs compilers in a
// jail.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/jail/compile/terms.hpp"
#include "engine/jail/landlock.hpp"

namespace arena::compile {

// The limits on the total size of the compiler's output files, and of its messages.
constexpr std::uint64_t max_output_size = 128 * mebibyte;
constexpr std::uint64_t max_messages_size = mebibyte;

// The job's folder contains entry/, where the commands run, and out/, the only place where they may
// write.
constexpr const char* output_folder = "../out/";
constexpr const char* library_file = "../out/plugin.so";

// The ways to keep a compiler from all files but its grants, in the order in which they are tried.
enum class Guard : std::uint8_t { landlock, broker, bubblewrap, none };

// For example "Landlock".
const char* name_of(Guard guard);

struct Job {
  std::string folder;  // the supervisor creates and removes it
  std::map<std::string, std::string> files{};
  std::vector<Arguments> commands{};  // run in order, until one fails
  std::string search_path{};
  std::vector<jail::Grant> grants{};
  Duration time{};
  std::uint64_t memory = 0;
  bool needs_guard = true;
  std::string bubblewrap{};  // its program, if this machine has one
};

enum class Status : std::uint8_t {
  built,
  failed,
  out_of_time,
  stalled,  // it waited for too long without using CPU time
  out_of_memory,
  too_large,
  too_many_messages,
  machine_error,  // `messages` says what failed
};

struct Outcome {
  Status status = Status::machine_error;
  std::string messages;  // from all commands, or only from the one that failed
  std::string library{};
  Guard guard = Guard::none;
};

// Runs the job in the supervisor. Throws MachineError instead of returning `machine_error`.
Outcome run_in_supervisor(const Job& job, const std::filesystem::path& supervisor);

// The supervisor's side of the connection. `receive_job` returns nothing if the host has exited.
std::optional<Job> receive_job(int socket);
void send_outcome(int socket, const Outcome& outcome);

std::string serialise(const Outcome& outcome);
Outcome deserialise_outcome(std::string_view bytes);

}  // namespace arena::compile
