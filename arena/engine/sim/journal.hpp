// A game's moves with the time that each took and what the bots printed, for their authors to read.
#pragma once

#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "engine/sim/player.hpp"

namespace arena::sim {

struct JournalEntry {
  int seat = 0;
  std::int64_t number = 0;         // how many moves the seat has been asked for
  bool was_asked = false;          // false if the bot was only created, or told something
  std::optional<Choice> choice{};  // none if it failed
  Duration cpu_time{};
  std::string printed{};
  std::uint64_t left_out = 0;  // the number of earlier bytes that were not kept
};

// Keeps entries and printed text up to its limits, so that its memory is bounded.
class Journal {
 public:
  static constexpr std::size_t max_entries = 100'000;
  static constexpr std::size_t max_printed_per_seat = mebibyte;

  void add(JournalEntry entry, const Printed& printed);

  const std::vector<JournalEntry>& entries() const { return entries_; }
  std::size_t printed_size() const { return std::reduce(printed_.begin(), printed_.end()); }
  bool is_cut_short() const { return cut_short_; }

 private:
  std::vector<JournalEntry> entries_;
  std::array<std::size_t, plugin::max_seats> printed_{};
  bool cut_short_ = false;
};

}  // namespace arena::sim
