#include "engine/sim/journal.hpp"

#include <algorithm>

namespace arena::sim {

void Journal::add(JournalEntry entry, const Printed& printed) {
  if (!entry.was_asked && printed.size == 0) return;
  cut_short_ = entries_.size() == max_entries;
  if (cut_short_) return;
  const auto kept = std::min(printed.end.size(), max_printed_per_seat - printed_[entry.seat]);
  printed_[entry.seat] += kept;
  entry.printed = printed.end.substr(printed.end.size() - kept);
  entry.left_out = printed.size - kept;
  entries_.push_back(std::move(entry));
}

}  // namespace arena::sim
