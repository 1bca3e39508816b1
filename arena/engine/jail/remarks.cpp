#include "engine/jail/remarks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"

namespace arena::jail {

bool Remarks::take(Frame kind, std::string_view payload) {
  switch (kind) {
    case Frame::readings:
      if (readings.size() > max_worker_frame_size) return false;
      readings += payload;
      return true;
    case Frame::missing_file:
      missing_file = payload.substr(0, 200);
      return true;
    case Frame::read_input:
      has_read_input = true;
      return true;
    case Frame::no_chance:
      used_no_chance = true;
      return true;
    case Frame::location: {
      if (payload.size() != sizeof(Trace)) return false;
      const auto trace = WireReader(payload).get<Trace>();
      location.assign(trace.begin(), std::ranges::find(trace, 0));
      return true;
    }
    default:
      return false;
  }
}

std::optional<std::string> Remarks::note_on_missing_file() const {
  if (!missing_file) return std::nullopt;
  return fmt::format(
      "It looked for {}, which is not one of its files. To use a file, put it into the bot's "
      "folder, hand in that folder, and open the file by its path from there.",
      in_quotes(*missing_file));
}

void Remarks::explain(sim::Fault& fault) const {
  if (has_read_input) {
    const char* advice =
        "It read standard input, and a bot has none. Take out that read: all that it may know is "
        "in "
        "its turn.";
    // The usual reason for such a timeout is a loop that waits for input.
    if (fault.verdict == sim::Verdict::timeout) {
      fault.detail = fmt::format("{}\n{}", fault.detail.substr(0, fault.detail.find('\n')), advice);
    } else {
      fault.notes.emplace_back(advice);
    }
  }
  if (const auto note = note_on_missing_file()) fault.notes.push_back(*note);
}

}  // namespace arena::jail
