#pragma once

#include "engine/runner/replay.hpp"
#include "views/json.hpp"

namespace arena::views {

// Returns the Populations of web/types.js. It is null unless the contest began with a round robin
// with self-play, which is finished. `replayer` may be null.
Json populations_json(const store::Results& results, const store::Summary& summary,
                      const runner::Replayer* replayer);

}  // namespace arena::views
