#include "engine/runner/shared_games.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::runner {

void forget_wrongly_shared_games(store::Results& results,
                                 std::span<const referee::Contestant> contestants,
                                 std::vector<std::string>& warnings) {
  if (!results.has_setup()) return;
  const auto& setup = results.setup();
  std::vector<std::string> names;
  for (const auto& contestant : contestants) {
    const auto* known = setup.entrant_named(contestant.name);
    if (known == nullptr || !known->profile || !known->profile->can_share() ||
        !contestant.must_play_solo()) {
      continue;
    }
    results.catch_sharing(static_cast<contest::EntrantId>(known - setup.field.data()));
    names.push_back(in_quotes(contestant.name));
  }
  if (names.empty()) return;
  warnings.push_back(fmt::format(
      "the stored games of {} shared a process, where one game could affect another. They have "
      "been played again, each in a process of its own.",
      listed(names)));
}

}  // namespace arena::runner
