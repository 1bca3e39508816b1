#include "engine/admission/rivals.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/admission/loaders.hpp"
#include "engine/admission/test_opponent.hpp"
#include "engine/jail/fair_tries.hpp"

namespace arena::admission {
namespace {

using SharedSnapshot = std::shared_ptr<const plugin::Snapshot>;

class BotComparer {
 public:
  BotComparer(const Entry& entry, const jail::Jail& jail, const TrialTerms& conditions)
      : entry_(entry), conditions_(conditions), loader_(jail), launcher_(jail) {}

  // Returns nothing if the library does not load, or is for another game.
  std::optional<jail::BotProgram> program_of(const SharedSnapshot& library) try {
    const auto found = loader_.describe(*library, conditions_);
    const auto* description = std::get_if<plugin::BotDescription>(&found);
    if (description == nullptr || !description->plays(conditions_.rules.game().name()))
      return std::nullopt;
    return jail::BotProgram{library, plugin::assign(description->parameters, entry_.assignments,
                                                    conditions_.rules.move_names())};
  } catch (const plugin::Refusal&) {
    return std::nullopt;
  }

  // Returns the number of the first test game that the two bots play differently, counted from 1.
  std::optional<int> first_difference(const jail::BotProgram& one, const jail::BotProgram& other) {
    for (int game = 0; game < conditions_.game_count(); ++game) {
      const auto first = play(one, game);
      const auto second = play(other, game);
      // Neither bot can pass the check, so it does not matter which one is meant.
      if (first.is_forfeit() && second.is_forfeit()) break;
      if (first.hash() != second.hash()) return game + 1;
    }
    return std::nullopt;
  }

 private:
  sim::GameRecord play(const jail::BotProgram& bot, int game) {
    const auto play_once = [&] {
      jail::JailedPlayer player(launcher_, bot, conditions_.rules, conditions_.limits,
                                jail::Role::solo, jail::fixed_environment);
      TestOpponent opponent(conditions_.rules, game);
      const auto fixture = conditions_.fixture(game, player, opponent);
      return sim::play_heat(conditions_.rules, {&fixture, 1}).front();
    };
    return jail::fairly_tried(play_once, [&](const sim::GameRecord& record) {
      return sim::is_timeout(record.faults[TrialTerms::bot_seat(game)]);
    });
  }

  const Entry& entry_;
  const TrialTerms& conditions_;
  JailedLoader loader_;
  jail::Launcher launcher_;
};

}  // namespace

Library library_of_bot(const Entry& entry, const Contents& contents,
                       const compile::Compiler& compiler, const jail::Jail& jail,
                       const TrialTerms& conditions) {
  if (contents.rivals.empty()) return library_of(contents, compiler);
  BotComparer comparer(entry, jail, conditions);
  SharedSnapshot compiled;
  std::string failure = "They do not load, or are for another game.";
  try {
    compiled = std::make_shared<const plugin::Snapshot>(library_of(contents, compiler).snapshot);
  } catch (const plugin::Refusal& refusal) {
    failure = refusal.what();
  }
  for (const auto& file : contents.rivals) {
    const auto library = std::make_shared<const plugin::Snapshot>(file);
    if (compiled && library->hash() == compiled->hash()) continue;
    const auto prebuilt = comparer.program_of(library);
    if (!prebuilt) continue;
    const auto own = compiled ? comparer.program_of(compiled) : std::nullopt;
    if (!own) throw ambiguous_library(contents, file, "The sources cannot play. " + failure);
    if (const auto game = comparer.first_difference(*own, *prebuilt)) {
      throw ambiguous_library(contents, file,
                              fmt::format("They played test game {} differently.", *game));
    }
  }
  return library_of(contents, compiler);
}

}  // namespace arena::admission
