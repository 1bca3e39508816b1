#include "base/error.hpp"
#include "cli/commands.hpp"

namespace arena::cli {

ExitStatus build_command(const CommandLine& /*line*/, Console& /*console*/) {
  throw InputError("`arena build` is not available yet.");
}

}  // namespace arena::cli
