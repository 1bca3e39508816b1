// Who takes part in a contest, as far as its schedule needs to know.
#pragma once

#include <vector>

#include "engine/contest/schedule.hpp"
#include "engine/contest/seed.hpp"

namespace arena::contest {

struct Field {
  std::vector<EntrantId> seeds;  // in the order in which they enter the first stage
  std::vector<EntrantId> house;  // all the others, which only gauntlets are run against
  std::vector<Role> roles{};     // by entrant
  Deals deals = Deals::shared;

  std::size_t size() const { return seeds.size() + house.size(); }
};

}  // namespace arena::contest
