#include "engine/jail/source_lines.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/python_traceback.hpp"
#include "engine/jail/worker_process.hpp"

namespace arena::jail {
namespace {

constexpr std::string_view place_start = "It was at ";
constexpr std::string_view traceback_start = "Traceback (most recent call last):";

std::string python_note(const std::vector<PythonCall>& calls) {
  if (calls.empty()) return "";
  const auto& last = calls.front();
  auto note = fmt::format("{}{}:{} in {}.\n{}", place_start, last.file, last.line, last.function,
                          traceback_start);
  for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
    note += fmt::format("\n  File \"{}\", line {}, in {}\n    {}", call->file, call->line,
                        call->function, call->code);
  }
  return note;
}

}  // namespace

std::string without_source_lines(std::string_view account) {
  std::vector<std::string> kept;
  bool is_traceback = false;
  for (auto& line : split(account, '\n')) {
    is_traceback = line == traceback_start || (is_traceback && line.starts_with("  "));
    if (!is_traceback && !line.starts_with(place_start)) kept.push_back(std::move(line));
  }
  return joined(kept, "\n");
}

std::string SourceLines::note_on(const plugin::Snapshot& bot,
                                 const std::vector<std::uint64_t>& trace) {
  if (bot.imports().language == plugin::Language::python) return python_note(calls_in(bot, trace));
  if (!bot.has_debug_information()) return "Compile it with -g to see the source line.";
  const auto places = look_up(bot, trace);
  return places.empty() ? "" : fmt::format("{}{}.", place_start, joined(places, ", called from "));
}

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
  if (known_.size() >= 1000) known_.clear();
  const auto [entry, is_new] = known_.try_emplace({bot.hash(), trace});
  auto& note = entry->second;
  if (is_new) note = note_on(bot, trace);
  if (!note.empty()) fault.notes.insert(fault.notes.begin(), note);
} catch (const MachineError&) {
  // The note is optional. `arena doctor` reports why the lookup fails.
}

}  // namespace arena::jail
