#include "run/merge.hpp"

#include "base/error.hpp"
#include "classroom/register.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus merge_command(const CommandLine& line, Console& console) {
  require_operands(line, 1, contest::most_shards,
                   "the shards' files: arena merge FILE... --out FILE");
  const auto out = line.value("--out").value_or("");
  if (out.empty()) throw InputError("name the file to write, with --out FILE.");
  const auto result = run::merge_shards({line.operands.begin(), line.operands.end()}, out,
                                        classroom::moved_annex, console.progress());
  console.print(result, line.json);
  console.warn(result.warnings);
  if (result.summary.missing > 0) {
    console.complain(
        "warning",
        "the contest has more to play. Run it without --shard, with this file as --out.");
  }
  return ExitStatus::done;
}

}  // namespace arena::cli
