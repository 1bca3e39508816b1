#include "features/contest/check_games.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/entry.hpp"
#include "engine/admission/library.hpp"
#include "engine/admission/test_games.hpp"
#include "engine/plugin/sections.hpp"

namespace arena::contests {
namespace {

using admission::Kind;

InputError no_game_is_named(const admission::Catalogue& catalogue, const std::string& more = "") {
  return InputError(runner::request_for_a_game(catalogue) + more);
}

admission::Located locate_game(const admission::Mention& mention,
                               const admission::Catalogue& catalogue) {
  const auto name = mention.text.substr(0, mention.text.find(':'));
  if (std::ranges::count(catalogue.names(Kind::bot), name) > 0) throw no_game_is_named(catalogue);
  auto found = catalogue.locate(Kind::game, mention);
  catalogue.refuse_two_meanings(Kind::game, mention);
  // A bot's folder may well be named after its game.
  if (found.shipped && name != "arena" && admission::could_hold(name, compile::Wanted::bot)) {
    throw InputError(fmt::format(
        "\"{0}\" could be your own bot, or the game that ships with the arena. For your bot, write "
        "./{0} and add --game. For the game, write arena:{0}.",
        name));
  }
  return found;
}

// By its symbols, without running it. One that is both is a bot: it must not pass for a game that
// the arena would then run unjailed.
void require_game(const plugin::Snapshot& library, const std::string& name,
                  const admission::Catalogue& catalogue) {
  const auto bytes = library.bytes();
  if (plugin::exports(bytes, "arena_bot_entry")) throw no_game_is_named(catalogue);
  if (plugin::exports(bytes, "arena_game_entry")) return;
  throw no_game_is_named(catalogue, "\nIf " + in_quotes(name) +
                                        " is meant to be a game, end its source with "
                                        "ARENA_GAME(...) or ARENA_GAME_CLASS(...).");
}

}  // namespace

GamesResult check_games(const std::vector<std::string>& mentions, const runner::Plan& plan,
                        const runner::Machine& machine) {
  const auto& catalogue = machine.catalogue;
  // As for play, whose flags for compiling are for bots alone.
  const auto compiler = catalogue.compiler();
  GamesResult result;
  for (const auto& text : mentions) {
    const auto found = locate_game({text, ""}, catalogue);
    auto& game = result.games.emplace_back(
        CheckedGame{admission::name_of(found.path) + normalised(found.parameters), {}});
    admission::GameTerms terms{found.assignments, plan.limits,
                               plan.seed.value_or(admission::usual_trial_seed)};
    std::ranges::copy(plan.game_settings, std::back_inserter(terms.assignments));
    try {
      const auto library = admission::library_at(found.path, compile::Wanted::either, compiler);
      require_game(library.snapshot, game.name, catalogue);
      jail::do_patiently("the check of " + in_quotes(game.name), machine.pace.patience, [&] {
        game.report = admission::put_game_on_trial(machine.jail, library.snapshot, terms);
      });
    } catch (const plugin::Refusal& refusal) {
      game.report.fault = {refusal.verdict(), refusal.what()};
    }
  }
  return result;
}

}  // namespace arena::contests
