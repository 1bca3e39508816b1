// The options that `arena intake` and `arena grade` share.
#pragma once

#include "common/cli/command_line.hpp"

namespace arena::classroom {

struct RosterOptions {
  std::optional<std::string> file;
  std::optional<std::string> id_column;
  std::optional<std::string> groups;
};

inline void add_roster_options(cli::Command& command, RosterOptions& options) {
  command.option("--roster", "FILE", "The class's gradebook or worksheet, as CSV", options.file);
  command.option("--id-column", "HEADING", "Its column of IDs, if that is in doubt",
                 options.id_column);
  command.option("--groups", "FILE", "The teams, as CSV, such as Canvas's export of a group set",
                 options.groups);
}

}  // namespace arena::classroom
