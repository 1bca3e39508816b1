#include "base/error.hpp"
#include "cli/commands.hpp"

namespace arena::cli {

ExitStatus new_command(const CommandLine& /*line*/, Console& /*console*/) {
  throw InputError("`arena new` is not available yet.");
}

}  // namespace arena::cli
