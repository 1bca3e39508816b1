// The contest server, and its client.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::server {

cli::Feature feature();

void add_serve_command(cli::CommandLine& line);
void add_submit_command(cli::CommandLine& line);

}  // namespace arena::server
