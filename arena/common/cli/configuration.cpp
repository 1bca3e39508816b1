#include "common/cli/configuration.hpp"

#include "base/error.hpp"
#include "base/file.hpp"

namespace arena::cli {

std::filesystem::path configuration_path(const std::vector<std::string>& operands) {
  if (operands.size() > 1 || (!operands.empty() && operands[0].empty())) {
    throw InputError("name one configuration, or a folder of bots after --bots.");
  }
  if (!operands.empty() && is_folder(operands[0])) {
    auto inside = std::filesystem::path(operands[0]) / "arena.toml";
    if (std::error_code unreadable; std::filesystem::exists(inside, unreadable)) return inside;
    throw InputError(
        operands[0],
        "it is a folder. Name a configuration, or put --bots before a folder of bots.");
  }
  if (!operands.empty()) return operands[0];
  if (std::filesystem::exists(std::filesystem::symlink_status("arena.toml"))) return "arena.toml";
  return {};
}

std::optional<runner::Configuration> read_configuration(const std::filesystem::path& path,
                                                        const PlanOptions& options,
                                                        const Context& context) {
  if (path.empty()) return std::nullopt;
  runner::Configuration configuration(path, context.feature_tables());
  if (configuration.plan.game || options.game) return configuration;
  throw InputError(path.string(), "it names no game. Add a [game] with a name, or give --game.");
}

}  // namespace arena::cli
