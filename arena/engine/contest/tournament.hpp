// The schedule is never stored. It follows from the stages, the field and the results so far, so
// playing, resuming, ranking and verifying all go through here.
#pragma once

#include "engine/contest/stage_play.hpp"

namespace arena::contest {

// One result for each stage, up to the first that is not finished.
std::vector<StageResult> hold_tournament(std::span<const Stage> stages, const Field& field,
                                         Ranking ranking, const Settle& settle);

// Returns the first round, which depends on no result. In a round robin or a gauntlet, it holds all
// the matches of the first stage.
Round first_round(std::span<const Stage> stages, const Field& field);

// All who took part and are `listed`, by the last stage that they reached and their rank in it, and
// then by name. Tallies are of all stages.
std::vector<Place> final_places(std::span<const StageResult> stages,
                                const std::vector<bool>& listed);

}  // namespace arena::contest
