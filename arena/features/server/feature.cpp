#include "features/server/feature.hpp"

#include "features/server/context.hpp"

namespace arena::server {

cli::Feature feature() {
  const auto add_commands = [](cli::CommandLine& line) {
    add_serve_command(line);
    add_submit_command(line);
  };
  return {.add_commands = add_commands, .table = settings_table};
}

}  // namespace arena::server
