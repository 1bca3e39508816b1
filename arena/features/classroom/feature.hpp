// From a class's submissions to its gradebook.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::classroom {

cli::Feature feature();

void add_intake_command(cli::CommandLine& line);
void add_grade_command(cli::CommandLine& line);

}  // namespace arena::classroom
