// Seats a field at tables, for games of more than two seats. These functions number the entrants
// from 0, and each gives every entrant the same number of places.
#pragma once

#include <vector>

#include "engine/contest/slot.hpp"

namespace arena::contest {

// Returns tables at which all pairs meet about equally often. A small field plays all its
// combinations. In a larger one, each pair meets about three times.
std::vector<Entrants> balanced_tables(int entrants, int seats);
// Returns how many those are.
std::int64_t balanced_table_count(std::int64_t entrants, int seats);

// Returns the fewest tables for a group that is to be ranked within itself. If it is smaller than a
// table, its entrants take turns to have more than one seat.
std::vector<Entrants> tables_of_group(int entrants, int seats);

// For a ladder, whose field keeps changing: a new entrant leaves nearly all other tables as they
// are. The price is that opponents are drawn by lot. `lots` has a random number for each entrant.
std::vector<Entrants> lasting_tables(std::span<const std::uint64_t> lots, int seats);

}  // namespace arena::contest
