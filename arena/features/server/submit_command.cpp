#include <fmt/core.h>

#include "common/cli/options.hpp"
#include "features/server/feature.hpp"
#include "features/server/submit.hpp"

namespace arena::server {
namespace {

using cli::ExitStatus;

constexpr const char* submit_examples = R"(Examples:
  arena submit my_bot/ --to 'https://arena.example.org/team#token=...'
  arena submit my_bot.c                      with ARENA_SERVER and ARENA_TOKEN set

It waits for the verdict. After a bad one, your last good bot stays in play.)";

struct SubmitOptions {
  std::vector<std::string> bots;
  std::optional<std::string> to;
};

ExitStatus run_submit(const SubmitOptions& options, cli::Context& context) {
  cli::require_operands(options.bots, 0, 1, "one bot. If it has several files, name their folder.");
  const auto target = target_of(options.to.value_or(cli::environment("ARENA_SERVER")),
                                cli::environment("ARENA_TOKEN"));
  const auto upload =
      submit(options.bots.empty() ? "./" : options.bots.front(), target, [&](std::int64_t number) {
        context.console.remark(
            fmt::format("The server has it as upload {}, and is checking it.", number));
      });
  context.print(upload, status_json, status_text);
  if (upload.verdict == not_checked) return ExitStatus::machine_fault;
  return upload.verdict == name_of(sim::Verdict::ok) ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace

void add_submit_command(cli::CommandLine& line) {
  auto& command = line.add("submit", "Upload a bot to a served contest", submit_examples);
  auto& options = command.runs(run_submit);
  command.operands("BOT", "A source file, a library, a folder or an archive (default: this folder)",
                   options.bots);
  command.option("--to", "URL",
                 "Your team's link, or the server's address (default: $ARENA_SERVER)", options.to);
}

}  // namespace arena::server
