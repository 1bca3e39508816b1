#include "admission/trial.hpp"

#include <algorithm>
#include <deque>

#include "admission/sparring_partner.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "contest/seed.hpp"
#include "sim/heat.hpp"
#include "sim/retrace.hpp"

namespace arena::admission {
namespace {

using sandbox::JailedPlayer;
using sandbox::Role;

// The lanes for the trial of sharing: the more, the less shared state can pass by luck. 0 for a
// bot that thinks for so long that messages cost nothing beside it, or that is too large.
int lanes_to_try(const referee::Appetite& appetite, const contest::Limits& limits) {
  for (const int lanes : {16, 4}) {
    // Each game is held twice: in the shared worker and in its retrace.
    if (appetite.cpu_time * lanes <= std::chrono::seconds(1) &&
        appetite.slowest_move * lanes <= limits.move_time &&
        appetite.memory * lanes * 2 <= limits.memory) {
      return lanes;
    }
  }
  return 0;
}

class Trial {
 public:
  Trial(Launchers& launchers, const sandbox::BotProgram& bot, const TrialTerms& terms)
      : launchers_(launchers),
        bot_(bot),
        terms_(terms),
        seed_(terms.seed, terms.rules.identity()) {}

  // A short game shows little of a bot, so it gets more of them.
  int game_count() const { return terms_.rules.shape().max_turns < 100 ? 16 : 4; }

  std::optional<sim::Fault> play_solo(int game, std::uint32_t disguise,
                                      referee::Appetite& appetite) {
    JailedPlayer player(launchers_.usual, bot_, terms_.rules, terms_.limits, Role::solo);
    JailedPlayer again(launchers_.other, bot_, terms_.rules, terms_.limits, Role::retrace,
                       disguise);
    sim::Retrace retrace(player, 0, again);
    SparringPartner partner(game);
    const auto fixture = fixture_for(game, retrace, partner);
    auto fault = sim::play_heat(terms_.rules, {&fixture, 1}).front().faults[game % 2];
    if (!fault && retrace.difference()) fault = explain(*retrace.difference());
    if (fault) {
      fault->when += " of test game " + std::to_string(game + 1);
      return fault;
    }
    // The retrace's time is the bot's own work, without a message for each move.
    appetite.cpu_time = std::max(appetite.cpu_time, again.cpu_time());
    appetite.slowest_move = std::max(appetite.slowest_move, player.slowest_answer());
    appetite.memory = std::max(appetite.memory, player.peak_memory());
    return std::nullopt;
  }

  // Plays that many games at once in one worker, and retraces each in a fresh one.
  bool plays_the_same_when_sharing(int lanes) {
    JailedPlayer shared(launchers_.usual, bot_, terms_.rules, terms_.limits, Role::shared);
    std::deque<JailedPlayer> fresh;
    std::deque<sim::Retrace> retraces;
    sim::Player* watched = &shared;
    for (int game = 0; game < lanes; ++game) {
      fresh.emplace_back(launchers_.usual, bot_, terms_.rules, terms_.limits, Role::retrace);
      watched = &retraces.emplace_back(*watched, game, fresh.back());
    }
    SparringPartner partner(0);
    std::vector<sim::Fixture> fixtures(lanes);
    for (int game = 0; game < lanes; ++game) fixtures[game] = fixture_for(game, *watched, partner);
    const auto records = sim::play_heat(terms_.rules, fixtures);
    return std::ranges::none_of(
               records, [](const auto& game) { return game.faults[0] || game.faults[1]; }) &&
           std::ranges::none_of(retraces,
                                [](const auto& lane) { return lane.difference().has_value(); });
  }

 private:
  sim::Fixture fixture_for(int game, sim::Player& bot, sim::Player& partner) const {
    sim::BySeat<sim::Player*> players = {&bot, &partner};
    if (game % 2 == 1) std::swap(players[0], players[1]);
    return seed_.fixture({"bot", "sparring partner", game}, players);
  }

  std::string name_of(sim::Move move) const {
    const auto& names = terms_.rules.move_names();
    return move >= 0 && move < std::ssize(names) ? printable(names[move]) : std::to_string(move);
  }

  sim::Fault explain(const sim::Retrace::Difference& difference) const {
    if (difference.fault)
      return {difference.fault->verdict, difference.fault->detail, "in a repeat"};
    return {
        sim::Verdict::nondeterministic,
        "With the same seed and opponent it played " + name_of(difference.played) + ", then " +
            name_of(difference.retraced) +
            ".\nMoves must not depend on a clock, std::random_device, addresses or uninitialised "
            "memory.\nFor chance, use arena_random_below(turn, n), or turn.random() in C++.",
        "at move " + grouped(difference.move_number)};
  }

  Launchers& launchers_;
  const sandbox::BotProgram& bot_;
  const TrialTerms& terms_;
  contest::Seed seed_;
};

}  // namespace

std::variant<sim::Fault, referee::Appetite> put_on_trial(Launchers& launchers,
                                                         const sandbox::BotProgram& bot,
                                                         const TrialTerms& terms) {
  Trial trial(launchers, bot, terms);
  referee::Appetite appetite;
  for (int game = 0; game < trial.game_count(); ++game) {
    auto fault = trial.play_solo(game, game + 1, appetite);
    // The second try is without a disguise, whose dirtying of memory takes time too.
    if (fault && fault->verdict == sim::Verdict::timeout)
      fault = trial.play_solo(game, 0, appetite);
    if (fault) return *fault;
  }
  if (const int lanes = lanes_to_try(appetite, terms.limits); lanes > 0) {
    appetite.sharing = trial.plays_the_same_when_sharing(lanes) ? referee::Sharing::harmless
                                                                : referee::Sharing::unsafe;
  }
  return appetite;
}

}  // namespace arena::admission
