#include "engine/admission/rivals.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/admission/loaders.hpp"
#include "engine/admission/sparring_partner.hpp"
#include "engine/jail/fair_tries.hpp"

namespace arena::admission {
namespace {

using SharedSnapshot = std::shared_ptr<const plugin::Snapshot>;

class RivalJudge {
 public:
  RivalJudge(const Entry& entry, const jail::Jail& jail, const TrialTerms& terms)
      : entry_(entry), terms_(terms), loader_(jail), launcher_(jail) {}

  // None if it does not load, or is for another game.
  std::optional<jail::BotProgram> program_of(const SharedSnapshot& library) try {
    const auto found = loader_.describe(*library, terms_);
    const auto* description = std::get_if<plugin::BotDescription>(&found);
    if (description == nullptr || !description->plays(terms_.rules.game().name()))
      return std::nullopt;
    return jail::BotProgram{library, plugin::assign(description->parameters, entry_.assignments,
                                                    terms_.rules.move_names())};
  } catch (const plugin::Refusal&) {
    return std::nullopt;
  }

  // The number of the first test game that they play differently, counted from 1.
  std::optional<int> first_difference(const jail::BotProgram& one, const jail::BotProgram& other) {
    for (int game = 0; game < terms_.game_count(); ++game) {
      const auto first = play(one, game);
      const auto second = play(other, game);
      // Neither can pass the check, so it does not matter which is meant.
      if (first.is_forfeit() && second.is_forfeit()) break;
      if (first.hash() != second.hash()) return game + 1;
    }
    return std::nullopt;
  }

 private:
  sim::GameRecord play(const jail::BotProgram& bot, int game) {
    const auto play_once = [&] {
      jail::JailedPlayer player(launcher_, bot, terms_.rules, terms_.limits, jail::Role::solo,
                                jail::held_still);
      SparringPartner partner(terms_.rules, game);
      const auto fixture = terms_.fixture(game, player, partner);
      return sim::play_heat(terms_.rules, {&fixture, 1}).front();
    };
    return jail::fairly_tried(play_once, [&](const sim::GameRecord& record) {
      return sim::is_timeout(record.faults[TrialTerms::bot_seat(game)]);
    });
  }

  const Entry& entry_;
  const TrialTerms& terms_;
  JailedLoader loader_;
  jail::Launcher launcher_;
};

}  // namespace

Library library_of_bot(const Entry& entry, const Contents& contents,
                       const compile::Compiler& compiler, const jail::Jail& jail,
                       const TrialTerms& terms) {
  if (contents.rivals.empty()) return library_of(contents, compiler);
  RivalJudge judge(entry, jail, terms);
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
    const auto rival = judge.program_of(library);
    if (!rival) continue;
    const auto own = compiled ? judge.program_of(compiled) : std::nullopt;
    if (!own) throw doubt_between(contents, file, "The sources cannot play. " + failure);
    if (const auto game = judge.first_difference(*own, *rival)) {
      throw doubt_between(contents, file,
                          fmt::format("They played test game {} differently.", *game));
    }
  }
  return library_of(contents, compiler);
}

}  // namespace arena::admission
