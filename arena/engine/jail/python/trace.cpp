#include "engine/jail/python/trace.hpp"

#include <sys/syscall.h>

#include <algorithm>
#include <charconv>
#include <csignal>

#include "engine/plugin/python_package.hpp"

namespace arena::jail::python {
namespace {

int dump_signal = 0;
void (*dump_stack)(int) = nullptr;
std::array<char, 16 * kibibyte> dumped;
std::size_t dumped_size = 0;
std::vector<std::string> file_names;
std::optional<Trace> fixed_trace;

// A line is:   File "/bot/bot.py", line 12 in choose
// Returns 0 unless it is about one of the bot's own files.
std::uint64_t place_in(std::string_view line) {
  constexpr std::string_view before = "  File \"";
  constexpr std::string_view between = "\", line ";
  const auto end = line.rfind(between);
  if (!line.starts_with(before) || end == line.npos) return 0;
  const auto file = std::ranges::find(file_names, line.substr(before.size(), end - before.size()));
  std::uint32_t number = 0;
  line.remove_prefix(end + between.size());
  std::from_chars(line.begin(), line.end(), number);
  return file != file_names.end() ? plugin::python_place(file - file_names.begin(), number) : 0;
}

}  // namespace

void adopt_stack_dumper(int signal) {
  dump_signal = signal;
  dump_stack = std::signal(signal, SIG_DFL);
}

void set_file_names(std::vector<std::string> names) { file_names = std::move(names); }

void fix_trace(const Trace& trace) { fixed_trace = trace; }

void take_python_trace(Trace& trace) {
  trace = fixed_trace.value_or(Trace());
  if (fixed_trace) return;
  dumped_size = 0;
  dump_stack(dump_signal);
  std::size_t count = 0;
  for (std::string_view rest(dumped.data(), dumped_size); !rest.empty() && count < trace.size();) {
    const auto line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const auto place = place_in(line);
    if (place != 0 && (count == 0 || trace[count - 1] != place)) trace[count++] = place;
  }
}

std::optional<long> answer_stack_dump(int call, const Registers& registers) {
  if (call != SYS_write || registers.integer(0) != stack_dump_descriptor) return std::nullopt;
  const std::string_view piece(registers.pointer<const char>(1), registers.argument(2));
  dumped_size += piece.copy(dumped.data() + dumped_size, dumped.size() - dumped_size);
  return std::ssize(piece);
}

}  // namespace arena::jail::python
