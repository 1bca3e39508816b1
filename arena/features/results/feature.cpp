#include "features/results/feature.hpp"

namespace arena::results {

cli::Feature feature() {
  const auto add_commands = [](cli::CommandLine& line) {
    add_standings_command(line);
    add_replay_command(line);
    add_verify_command(line);
    add_export_command(line);
    add_evolve_command(line);
    add_merge_command(line);
  };
  return {.add_commands = add_commands, .examples = "  arena verify cup.db\n"};
}

}  // namespace arena::results
