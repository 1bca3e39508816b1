#include "common/cli/options.hpp"
#include "common/verification/verification.hpp"
#include "engine/runner/stored_plugins.hpp"
#include "features/results/feature.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;

struct VerifyOptions {
  std::vector<std::string> files;
  cli::ParallelismOptions parallelism;
  bool trust_game = false;
};

ExitStatus run_verify(const VerifyOptions& options, cli::Context& context) {
  cli::require_operands(options.files, 1, 1, "a results file: arena verify RESULTS");
  const auto machine = cli::machine_of(context.allow_no_landlock, options.parallelism);
  const store::Results results(options.files[0], store::Results::Access::inspect);
  const auto rules = runner::stored_rules(results, machine.catalogue, options.trust_game);
  const auto found =
      verification::verify_results(results, *rules, machine, context.console.progress());
  context.console.warn(found.warnings);
  context.print(found, verification::as_json, verification::as_text);
  return found.passed() ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace

void add_verify_command(cli::CommandLine& line) {
  auto& command = line.add("verify", "Check that each game follows from the rules and the bots",
                           "Example:\n  arena verify cup.db");
  auto& options = command.runs(run_verify);
  command.operands("RESULTS", "A results file", options.files);
  cli::add_jobs_option(command, options.parallelism,
                       "Games to verify at once (default: all cores)");
  cli::add_lanes_option(command, options.parallelism);
  cli::add_trust_flag(command, options.trust_game);
}

}  // namespace arena::results
