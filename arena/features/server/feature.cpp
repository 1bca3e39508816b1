#include "features/server/feature.hpp"

#include "features/server/settings.hpp"

namespace arena::server {
namespace {

void add_commands(cli::CommandLine& line) {
  add_serve_command(line);
  add_submit_command(line);
}

}  // namespace

cli::Feature feature() { return {.add_commands = add_commands, .table = settings_table}; }

}  // namespace arena::server
