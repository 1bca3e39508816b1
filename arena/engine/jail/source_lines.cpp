#include "engine/jail/source_lines.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/worker_process.hpp"

namespace arena::jail {

std::vector<std::string> SourceLines::look_up(const plugin::Snapshot& bot,
                                              const std::vector<std::uint64_t>& trace) {
  const auto module = Descriptor::checked(
      open(launcher_.jail().line_finder().c_str(), O_RDONLY | O_CLOEXEC), "open source-lines.so");
  WorkerProcess process(launcher_, *bot.file(), &module,
                        {.memory = 3 * plugin::max_plugin_size, .task = Task::find_lines});
  Trace addresses{};
  std::copy_n(trace.begin(), std::min(trace.size(), addresses.size()), addresses.begin());
  WireWriter message;
  message.put(addresses);
  process.post(message.framed(Frame::events));
  constexpr Duration limit = std::chrono::seconds(1);
  const auto lines = process.await(Frame::answers, {limit, limit, limit, ""}).payload;
  if (lines.empty()) return {};
  return split(printable_lines(lines.substr(0, 500), "\n"), '\n');
}

void SourceLines::add_to(sim::Fault& fault, const plugin::Snapshot& bot) try {
  const auto trace = std::exchange(fault.trace, {});
  if (trace.empty() || fault.verdict == sim::Verdict::incompatible) return;
  if (!bot.has_debug_information()) {
    fault.notes.emplace_back("Compile it with -g to see the source line.");
    return;
  }
  if (known_.size() >= 1000) known_.clear();
  const auto [entry, is_new] = known_.try_emplace({bot.hash(), trace});
  auto& places = entry->second;
  if (is_new) places = look_up(bot, trace);
  if (places.empty()) return;
  fault.notes.insert(fault.notes.begin(),
                     fmt::format("{}{}.", source_line_note, joined(places, ", called from ")));
} catch (const MachineError&) {
  // The note is optional. `arena doctor` reports why the lookup fails.
}

}  // namespace arena::jail
