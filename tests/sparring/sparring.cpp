// One plugin for the whole field of roster.hpp: sparring.so:as=NAME. It is for games of a few
// thousand rounds, since it keeps them all.
#include <arena/bot.hpp>

#include "guessers.hpp"
#include "reactors.hpp"
#include "roster.hpp"
#include "sequences.hpp"

namespace sparring {
namespace {

constexpr int whole_game = 1'000'000'000;

Player tuning_player(std::string_view name) {
  if (name == "uniform") return biased({1, 1, 1});
  if (name == "rock") return biased({1, 0, 0});
  if (name == "mostly-scissors") return biased({2, 2, 6});
  if (name == "rotate") return reader("012");
  if (name == "foxtrot") return dancer("?2?1?0");
  if (name == "de-bruijn-4") return de_bruijn(4);
  if (name == "prose") return reader(prose);
  if (name == "beat-last") return lagger(1, 1);
  if (name == "seldom-repeat") return stepper({12, 44, 44});
  if (name == "beat-commonest") return committee({{0, 0}}, beat_commonest);
  if (name == "flat") return flat(0.7);
  if (name == "step-counter") return wary(40, whole_game, step_counter(1, earn_most));
  if (name == "fading-memory") return fading_memory();
  if (name == "pair-counter") return noisy(0.1, committee({{1, 1}}, earn_most));
  if (name == "committee") return committee({{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 2}}, earn_most);
  if (name == "surest-order") {
    return surest({{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}}, 1.5, earn_most);
  }
  if (name == "wary-markov") return wary(6, 40, committee({{0, 3, 0.9}}, beat_any_commonest));
  if (name == "back-off") return back_off({{0, 0}, {1, 1}, {2, 2}, {3, 3}}, 2, beat_any_commonest);
  if (name == "latest-match") return noisy(0.2, match_player(Side::theirs, 8, Prefer::latest));
  if (name == "wary-match") {
    return wary(25, whole_game, match_player(Side::both, 20, Prefer::latest));
  }
  if (name == "copy-drift") return noisy(0.5, drifter(0, 111));
  if (name == "add-react") return noisy(0.2, reactor(1, 1, 3));
  if (name == "slow-react") return noisy(0.2, reactor(1, 20, 4));
  if (name == "best-of-five") {
    return best_of(0.95, {biased({1, 0, 0}), biased({0, 1, 0}), biased({0, 0, 1}), lagger(1, 1),
                          committee({{0, 0}}, beat_commonest)});
  }
  if (name == "perceptron") return perceptron(2, 1);
  if (name == "greenberg-like") return greenberg_like();
  if (name == "small-guesser") return small_guesser();
  return {};
}

Player held_out_player(std::string_view name) {
  if (name == "paper") return biased({0, 1, 0});
  if (name == "seldom-paper") return biased({4, 2, 4});
  if (name == "cycle-11") return reader("00121022011");
  if (name == "waltz") return dancer("?11?20?02");
  if (name == "de-bruijn-3") return de_bruijn(3);
  if (name == "root-two") return root_two();
  if (name == "verse") return reader(verse);
  if (name == "lag-3") return lagger(3, 2);
  if (name == "never-repeat") return stepper({0, 1, 1});
  if (name == "lose-shift") return noisy(0.3, lose_shift());
  if (name == "anti-flat") return committee({{0, 0}}, beat_rarest);
  if (name == "recent-commonest") return recent_commonest(25);
  if (name == "recent-steps") return step_counter(0.97, beat_any_commonest);
  if (name == "sampling-markov") return committee({{0, 1, 0.9}}, beat_sample);
  if (name == "reply-counter") return committee({{2, 1}}, beat_commonest);
  if (name == "big-committee") {
    return committee({{0, 1, 0.95}, {0, 2, 0.95}, {0, 3}, {0, 4}, {2, 0}, {2, 2}}, beat_commonest);
  }
  if (name == "surest-reply") {
    return surest({{0, 1}, {1, 0}, {0, 2}, {2, 0}, {1, 1}, {0, 3}}, 4, beat_any_commonest);
  }
  if (name == "wary-pairs") return wary(30, whole_game, committee({{1, 1}, {2, 2}}, earn_most));
  if (name == "deep-back-off") {
    return back_off({{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}, {0, 7}}, 3, earn_most);
  }
  if (name == "first-match") return match_player(Side::both, 6, Prefer::first);
  if (name == "add-drift") return noisy(0.5, drifter(1, 200));
  if (name == "copy-react") return noisy(0.1, reactor(0, 8, 5));
  if (name == "mutating-table") return mutating_table(0.25);
  if (name == "phases") {
    return phases(0.02, {biased({1, 1, 1}), biased({6, 1, 1}), reader("0021"), lagger(2, 0),
                         committee({{0, 1}}, beat_commonest)});
  }
  if (name == "wide-perceptron") return perceptron(4, 0.98);
  if (name == "iocaine-like") return iocaine_like();
  if (name == "hasty-guesser") return hasty_guesser();
  return {};
}

class Partner {
 public:
  static constexpr const char* summary = "Any one of the champion's sparring partners";
  static constexpr arena::Parameter parameters[] = {
      {"as", ARENA_TEXT, "uniform", "a name from roster.hpp"}};

  explicit Partner(arena::Turn& turn) {
    const std::string_view name = turn.settings().text("as");
    player_ =
        std::ranges::count(tuning.players, name) > 0 ? tuning_player(name) : held_out_player(name);
    if (!player_) {
      turn.refuse("`as` needs a name from tests/sparring/roster.hpp");
    } else if (turn.move_count() != 3) {
      turn.refuse("the sparring partners know only three gestures");
    }
  }

  Move choose(arena::Turn& turn) { return player_(past_, turn.random()); }
  void observe(Move mine, Move theirs) { past_.add(mine, theirs); }

 private:
  Past past_;
  Player player_;
};

}  // namespace
}  // namespace sparring

ARENA_BOT_CLASS(sparring::Partner, "rps")
