// The schedule is never stored. It follows from the stages, the field and the results so far. So
// playing, resuming, ranking and verifying all use these functions.
#pragma once

#include "engine/contest/rounds.hpp"

namespace arena::contest {

// Returns one result for each stage, up to and including the first that is not finished.
std::vector<StageResult> run_tournament(std::span<const Stage> stages, const Field& field,
                                        Ranking ranking, const RoundSource& source);

// Returns the first round, which depends on no result. In a round robin or a gauntlet, it holds all
// the matches of the first stage.
Round first_round(std::span<const Stage> stages, const Field& field);

// Ranks the entrants that took part and are `listed`: by the last stage that they reached, then by
// their rank in it, then by name. The tallies cover all stages.
std::vector<Place> final_places(std::span<const StageResult> stages,
                                const std::vector<bool>& listed);

}  // namespace arena::contest
