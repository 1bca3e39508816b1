// The engine's own commands. They are built even with ARENA_ENGINE_ONLY.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::contests {

cli::Feature feature();

void add_build_command(cli::CommandLine& line);
void add_check_command(cli::CommandLine& line);
void add_match_command(cli::CommandLine& line);
void add_run_command(cli::CommandLine& line);
void add_list_command(cli::CommandLine& line);
void add_doctor_command(cli::CommandLine& line);

}  // namespace arena::contests
