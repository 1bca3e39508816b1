// What the host asks of the program that jails compilers, and what it gets back.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/jail/compile/terms.hpp"
#include "engine/jail/landlock.hpp"

namespace arena::compile {

// For all the files that the compiler writes, and for all that it says.
constexpr std::uint64_t largest_output = 128 * mebibyte;
constexpr std::uint64_t longest_messages = mebibyte;

// The job's folder holds entry/, where the commands run, and out/, where alone they may write.
constexpr const char* output_folder = "../out/";
constexpr const char* library_file = "../out/plugin.so";

struct Job {
  std::string folder;  // to be made, and removed
  std::map<std::string, std::string> files;
  std::vector<Words> commands;  // run in turn, until one fails
  std::string search_path;
  std::vector<jail::Grant> grants;
  Duration time{};
  std::uint64_t memory = 0;
  int landlock = jail::landlock_version();
};

enum class Ending : std::uint8_t {
  built,
  failed,
  out_of_time,
  stalled,
  out_of_memory,
  too_large,
  too_talkative,
  broken,  // the machine failed; `messages` says how
};

struct Outcome {
  Ending ending = Ending::broken;
  std::string messages;  // of all commands, or of the one that failed
  std::string library{};
};

// Has `jail_program` carry it out. Throws MachineError rather than give `broken`.
Outcome carry_out(const Job& job, const std::filesystem::path& jail_program);

// The other side of that. Nothing comes if the host has gone.
std::optional<Job> receive_job(int socket);
void send_outcome(int socket, const Outcome& outcome);

std::string packed(const Outcome& outcome);
Outcome unpacked(std::string_view bytes);

}  // namespace arena::compile
