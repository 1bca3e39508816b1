// Gives trusted bots in the host the stack and the output that a worker would give them.
#pragma once

#include <functional>
#include <vector>

#include "engine/jail/trusted/library_copy.hpp"

namespace arena::trusted {

// Runs `work` on a new thread whose stack is as large as a jailed bot's. Afterwards it unloads the
// copies, which `work` may have loaded.
void run_on_bot_stack(const std::vector<LibraryCopy*>& copies, const std::function<void()>& work);

// While this object exists, standard output goes to standard error. So what bots print does not mix
// with the results.
class DivertedOutput {
 public:
  DivertedOutput();
  ~DivertedOutput();

 private:
  Descriptor original_;
};

}  // namespace arena::trusted
