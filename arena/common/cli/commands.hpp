#pragma once

#include "common/cli/command_line.hpp"
#include "common/cli/console.hpp"

namespace arena::cli {

enum class ExitStatus { done = 0, failed = 1, bad_input = 2, machine_fault = 3 };

ExitStatus new_command(const CommandLine& line, Console& console);
ExitStatus build_command(const CommandLine& line, Console& console);
ExitStatus check_command(const CommandLine& line, Console& console);
ExitStatus match_command(const CommandLine& line, Console& console);
ExitStatus play_command(const CommandLine& line, Console& console);
ExitStatus run_command(const CommandLine& line, Console& console);
ExitStatus standings_command(const CommandLine& line, Console& console);
ExitStatus replay_command(const CommandLine& line, Console& console);
ExitStatus debug_command(const CommandLine& line, Console& console);
ExitStatus verify_command(const CommandLine& line, Console& console);
ExitStatus export_command(const CommandLine& line, Console& console);
ExitStatus report_command(const CommandLine& line, Console& console);
ExitStatus merge_command(const CommandLine& line, Console& console);
ExitStatus intake_command(const CommandLine& line, Console& console);
ExitStatus grade_command(const CommandLine& line, Console& console);
ExitStatus serve_command(const CommandLine& line, Console& console);
ExitStatus submit_command(const CommandLine& line, Console& console);
ExitStatus list_command(const CommandLine& line, Console& console);
ExitStatus doctor_command(const CommandLine& line, Console& console);

}  // namespace arena::cli
