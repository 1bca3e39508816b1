#include "base/error.hpp"
#include "common/cli/options.hpp"
#include "features/results/feature.hpp"
#include "features/results/merge.hpp"
#include "views/contest.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;

struct MergeOptions {
  std::vector<std::string> files;
  std::optional<std::string> out;
};

AttachmentMover attachment_mover(const cli::Context& context) {
  for (const auto& feature : context.features) {
    if (feature.move_attachment != nullptr) return feature.move_attachment;
  }
  return [](const std::string& attachment, const auto& /*from*/, const auto& /*to*/) {
    return attachment;
  };
}

ExitStatus run_merge(const MergeOptions& options, cli::Context& context) {
  auto& console = context.console;
  cli::require_operands(options.files, 1, contest::most_shards,
                        "the shards' files: arena merge FILE... --out FILE");
  if (!options.out) throw InputError("name the file to write, with --out FILE.");
  const auto result = merge_shards({options.files.begin(), options.files.end()}, *options.out,
                                   attachment_mover(context), console.progress());
  context.print(result, views::contest_json, views::contest_text);
  console.warn(result.warnings);
  if (result.summary.missing > 0) {
    console.complain(
        "warning",
        "the contest has more to play. Run it without --shard, with this file as --out.");
  }
  return ExitStatus::done;
}

}  // namespace

void add_merge_command(cli::CommandLine& line) {
  auto& command = line.add("merge", "Join the shards of a contest",
                           "Example:\n  arena merge part-*.db --out cup.db");
  auto& options = command.runs(run_merge);
  command.operands("FILE", "What each `arena run --shard` wrote, in any order", options.files);
  command.option("--out", "FILE", "The results file to write", options.out);
}

}  // namespace arena::results
