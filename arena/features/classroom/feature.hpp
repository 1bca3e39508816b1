// Marking a class: `arena intake` turns the students' submissions into a folder of bots, and `arena
// grade` turns the results of their contest into marks and feedback.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::classroom {

cli::Feature feature();

void add_intake_command(cli::CommandLine& line);
void add_grade_command(cli::CommandLine& line);
void add_mark_command(cli::CommandLine& line);
void add_autograder_command(cli::CommandLine& line);
void add_appeal_command(cli::CommandLine& line);
void add_alike_command(cli::CommandLine& line);

}  // namespace arena::classroom
