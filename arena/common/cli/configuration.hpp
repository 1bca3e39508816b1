// For a command whose operand is a configuration. Both functions throw InputError.
#pragma once

#include "common/cli/options.hpp"
#include "engine/runner/configuration.hpp"

namespace arena::cli {

// Returns the operand, or else ./arena.toml, or else an empty path.
std::filesystem::path configuration_path(const std::vector<std::string>& operands);

// Returns nothing for an empty path. The file or the options must name a game.
std::optional<runner::Configuration> read_configuration(const std::filesystem::path& path,
                                                        const PlanOptions& options,
                                                        const Context& context);

}  // namespace arena::cli
