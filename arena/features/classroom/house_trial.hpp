// Marks bots by a contest's rubric without the rest of the class: each plays the house bots alone.
#pragma once

#include "features/classroom/entry_score.hpp"

namespace arena::classroom {

struct HouseTrial {
  std::unique_ptr<const store::Results> results;
  std::unique_ptr<const plugin::Rules> rules;
  store::Summary summary;
  MarkingScheme scheme{};
  double points_for_places = 0;  // the goals that need the class are not in the scheme
};

// Returns the plan of a gauntlet that gives the same marks as the whole contest.
runner::Plan gauntlet_of(runner::Plan plan, const admission::Catalogue& catalogue);

// Plays the bots in the folder `bots`. Games that a file in `results_folder` has are not played
// again. Throws InputError.
HouseTrial play_house_trial(const runner::Plan& contest, Rubric rubric,
                            const std::filesystem::path& bots,
                            const std::filesystem::path& results_folder,
                            const runner::Machine& machine, const runner::Progress& progress);

}  // namespace arena::classroom
