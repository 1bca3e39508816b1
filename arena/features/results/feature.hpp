// The commands that read, verify and merge results files.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::results {

cli::Feature feature();

void add_standings_command(cli::CommandLine& line);
void add_replay_command(cli::CommandLine& line);
void add_verify_command(cli::CommandLine& line);
void add_export_command(cli::CommandLine& line);
void add_evolve_command(cli::CommandLine& line);
void add_merge_command(cli::CommandLine& line);

}  // namespace arena::results
