// What trusted bots need of the host in place of a worker.
#pragma once

#include <functional>
#include <span>

#include "engine/jail/trusted/own_copy.hpp"

namespace arena::trusted {

// Does `work` on a new thread, with as large a stack as a worker gives a bot. Then unloads the
// copies, which `work` may load.
void run_on_bot_stack(std::span<OwnCopy> copies, const std::function<void()>& work);

// While it lives, what bots print goes to standard error, and leaves the results alone.
class DivertedOutput {
 public:
  DivertedOutput();
  ~DivertedOutput();

 private:
  Descriptor original_;
};

}  // namespace arena::trusted
