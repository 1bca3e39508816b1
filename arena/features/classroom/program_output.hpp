// Runs one of the machine's own programs, such as git.
#pragma once

#include <string>
#include <vector>

namespace arena::classroom {

struct ProgramCall {
  std::vector<std::string> words;        // the first is looked for on the PATH
  std::vector<std::string> variables{};  // its whole environment, each as NAME=VALUE
  std::string input{};
  std::uint64_t max_output = 0;
};

// Returns what it printed. Throws InputError with only the reason if it fails or prints too much,
// and MachineError if it cannot be started.
std::string output_of(const ProgramCall& call);

}  // namespace arena::classroom
