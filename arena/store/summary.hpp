// What is derived from a results file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "contest/standings.hpp"
#include "store/database.hpp"

namespace arena::store {

// The verdict is a text, as the file has it.
struct Finding {
  std::string name;
  std::string verdict;
  std::string detail;
};

struct Summary {
  std::vector<contest::Standing> standings;
  contest::CrossTable leaders;  // among the first `most_in_cross_table` of the standings
  std::vector<Finding> rejected;
  std::vector<Finding> first_forfeits;    // of each entrant that had any
  std::vector<Finding> nondeterministic;  // and admitted all the same
  std::int64_t games = 0;
  std::int64_t timeouts = 0;  // games with one, which another machine might not have had
  std::string digest;

  bool is_reproducible() const { return nondeterministic.empty() && timeouts == 0; }
};

constexpr std::size_t most_in_cross_table = 12;

// Of the scheduled games that have been played.
Summary summarise(const Database& database, const plugin::Rules& rules);

}  // namespace arena::store
