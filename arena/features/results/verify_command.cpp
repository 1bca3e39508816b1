#include "common/cli/options.hpp"
#include "features/results/feature.hpp"
#include "features/results/results_text.hpp"
#include "views/json.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;

struct VerifyOptions {
  std::vector<std::string> files;
  cli::PaceOptions pace;
  bool trust_game = false;
};

views::Json json_of(const Disputes& disputes) {
  views::Json list = views::Json::array();
  for (const auto& [number, names, detail] : disputes.first) {
    list.push_back(
        {{"game", number}, {"first", names[0]}, {"second", names[1]}, {"detail", detail}});
  }
  return list;
}

views::Json as_json(const Verification& verification) {
  return {{"verified", verification.passed()},
          {"games", verification.games},
          {"missing", verification.missing},
          {"failed", json_of(verification.failed)},
          {"unconfirmed", json_of(verification.unconfirmed)},
          {"withdrawn", verification.setup.withdrawn()},
          {"digest", verification.digest}};
}

ExitStatus run_verify(const VerifyOptions& options, cli::Context& context) {
  cli::require_operands(options.files, 1, 1, "a results file: arena verify RESULTS");
  const auto machine = cli::machine_of(context.allow_no_landlock, options.pace);
  const auto verification =
      verify_results(options.files[0], options.trust_game, machine, context.console.progress());
  context.print(verification, as_json, as_text);
  return verification.passed() ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace

void add_verify_command(cli::CommandLine& line) {
  auto& command = line.add("verify", "Check that each game follows from the rules and the bots",
                           "Example:\n  arena verify cup.db");
  auto& options = command.runs(run_verify);
  command.operands("RESULTS", "A results file", options.files);
  cli::add_jobs_option(command, options.pace, "Games to verify at once (default: all cores)");
  cli::add_trust_flag(command, options.trust_game);
}

}  // namespace arena::results
