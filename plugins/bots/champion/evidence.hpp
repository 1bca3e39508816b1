// All that the expert looks at. Most of it is gathered for both sides: about their moves, to find
// their habits, and about mine, to see what an opponent that counts or matches them sees.
#pragma once

#include "follower.hpp"
#include "matcher.hpp"
#include "regression.hpp"

namespace champion {

class Evidence {
 public:
  Evidence() {
    for (const Side side : {theirs, mine}) watch(side);
    watch_for_rules();
    // Programs like round numbers.
    for (const int span : {5, 10, 20, 50, 100}) windows_.push_back({mine, span});
    for (const int bits : {3, 6}) followers_.emplace_back(theirs, bits);
    for (const int bits : {3, 5, 9}) followers_.emplace_back(mine, bits);
    // Many second-guessers have history matchers and little else. Those clues come first.
    for (const int bits : {5, 10}) match_followers_.emplace_back(mine, bits);
    pointers_.fill(nowhere);
  }

  // Gathers the same things, in the same order, before each round.
  void gather(const History& history) {
    for (Tally& tally : weighed_tallies_) tally.advance(history);
    for (Tally& tally : tallies_) tally.advance(history);
    for (Matcher& matcher : matchers_) matcher.advance(history);
    clues_.clear();
    inputs_.clear();
    for (const Matcher& matcher : matchers_) {
      clues_.push_back({matcher.latest_sequel(), Clue::leader, length_class(matcher)});
    }
    for (const Matcher& matcher : matchers_) add_matches(matcher);
    for (const Tally& tally : weighed_tallies_) {
      add_tally(tally);
      weigh(tally.side(), tally.record().counts);
    }
    for (const Tally& tally : tallies_) add_tally(tally);
    for (Window& window : windows_) {
      window.advance(history);
      add_counts(window.counts);
    }
    // For opponents that copy an older move. The tallies cover the last one.
    for (const Side side : {theirs, mine}) {
      for (int back = 1; back < max_lag; ++back) {
        clues_.push_back({history.move(side, back), Clue::leader});
      }
    }
    add_second_guesses(history);
  }

  const std::vector<Clue>& clues() const { return clues_; }
  std::vector<Input>& inputs() { return inputs_; }

 private:
  static constexpr float short_memory = 0.8F;
  static constexpr float long_memory = 0.96F;
  static constexpr int matcher_count = 6;
  static constexpr int low_orders = 3;
  static constexpr int high_orders = 5;
  static constexpr int max_lag = 5;
  static constexpr int max_period = 6;  // the matchers find longer ones, unless there is noise
  // For the regression. An opponent's reply to my habits is apt to be sharper than its own habits.
  static constexpr float input_doubt = 4;
  static constexpr float habit_variance = 0.3F;
  static constexpr float mirror_variance = 3;

  void watch(Side side) {
    for (const Watch watch : {Watch::both, Watch::own, Watch::others}) {
      matchers_.emplace_back(side, watch);
    }
    weighed_tallies_.push_back(after_moves(side, 0, 0));
    // The regression is mainly for working out what an opponent makes of my moves.
    auto& list = side == mine ? weighed_tallies_ : tallies_;
    for (const float memory : {short_memory, long_memory}) {
      list.push_back(after_moves(side, 0, 0, memory));
    }
    for (const auto& [own, others] : {std::pair{1, 0}, {2, 0}, {0, 1}, {1, 1}}) {
      list.push_back(after_moves(side, own, others, short_memory));
    }
    for (const auto& [own, others] : {std::pair{2, 1}, {1, 2}}) {
      list.push_back(after_moves(side, own, others));
    }
    for (const auto& [steps, outcomes] : {std::pair{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 2}}) {
      tallies_.push_back(after_steps(side, steps, outcomes));
    }
    tallies_.push_back(after_steps(side, 0, 0, long_memory));
  }

  // For opponents that follow a simple rule, with noise, and shift it now and then.
  void watch_for_rules() {
    for (const Rule rule : {Rule{0, 1}, {1, 1}, {1, 2}}) {
      for (const float memory : {short_memory, long_memory}) {
        tallies_.push_back(by_clock(rule, 1, memory));
      }
    }
    for (const Rule rule : {Rule{0, 0}, {1, 0}}) {
      for (int period = 2; period <= max_period; ++period) {
        tallies_.push_back(by_clock(rule, period, 1));
      }
    }
    // Three shifts, each kept for 1 to 5 points, come round after a divisor of one of these.
    for (const int period : {9, 12, 15}) {
      for (const Rule rule : {Rule{0, 0}, {0, 1}, {1, 1}}) {
        tallies_.push_back(by_deficit(rule, period, short_memory));
      }
    }
  }

  static int length_class(const Matcher& matcher) {
    constexpr int exact = 8;  // longer ones are classed in fours
    return std::min(matcher.longest(), exact + (matcher.longest() - exact + 3) / 4);
  }

  void add_tally(const Tally& tally) {
    Clue clue = clue_from_counts(tally.record().counts);
    clue.gesture = wrap(clue.gesture + tally.situation().origin);
    clues_.push_back(clue);
  }

  void add_matches(const Matcher& matcher) {
    for (int order = 1; order <= low_orders; ++order) add_counts(matcher.counts(order));
    weigh_matches(matcher);
    // Few programs look far back at the other side's moves alone.
    if (!matcher.watches_own()) return;
    for (int order = low_orders + 1; order <= high_orders; ++order) {
      add_counts(matcher.counts(order));
    }
    for (int order = 1; order <= matcher.tallied_order(); ++order) {
      clues_.push_back(clue_from_latest(matcher.latest(order)));
    }
    add_counts(matcher.vote());
    add_counts(matcher.backed_off(Matcher::max_order, 2));
    if (matcher.side() == theirs) return;
    // To foresee a program's every move takes just its own recipe, so these come in more flavours.
    clues_.push_back({matcher.first_sequel(), Clue::leader, length_class(matcher)});
    for (const float enough : {1.0F, 3.0F}) {
      add_counts(matcher.backed_off(Matcher::max_order, enough));
    }
    for (const float enough : {1.0F, 2.0F}) add_counts(matcher.backed_off(low_orders, enough));
    for (const float doubt : {1.0F, 3.0F}) add_counts(matcher.surest(doubt));
  }

  // The regression's time grows with the square of its inputs, so it gets the likeliest ones only.
  void weigh_matches(const Matcher& matcher) {
    const int orders = 1 + (matcher.side() == mine) + matcher.watches_own();
    for (int order = 1; order <= orders; ++order) weigh(matcher.side(), matcher.counts(order));
    if (matcher.side() == theirs) return;
    Odds sequel{};
    sequel[matcher.latest_sequel()] = 1;
    weigh(mine, sequel);
  }

  void add_second_guesses(const History& history) {
    const Pointers before = pointers_;
    for (std::size_t index = 0; index < clues_.size(); ++index) {
      const Clue& clue = clues_[index];
      pointers_.at(index) = clue.kind == Clue::leader ? static_cast<Short>(clue.gesture) : nowhere;
    }
    const auto add = [&](auto& follower) {
      clues_.push_back(follower.advance(history, before, pointers_));
    };
    std::ranges::for_each(followers_, add);
    std::ranges::for_each(match_followers_, add);
  }

  void add_counts(const Odds& counts) { clues_.push_back(clue_from_counts(counts)); }

  void weigh(Side side, const Odds& counts) {
    const Odds share = shares(counts, input_doubt);
    if (side == theirs) {
      add_input(share, habit_variance);
    } else {
      // They may seek what beats my likely move, and shun what loses to it.
      for (const int places : {1, 2}) add_input(shifted(share, places), mirror_variance);
    }
  }

  void add_input(const Odds& values, float variance) {
    Input& input = inputs_.emplace_back();  // filled in place, which is faster than a copy
    input.values = values;
    input.variance = variance;
  }

  std::vector<Matcher> matchers_;
  std::vector<Tally> tallies_;
  std::vector<Tally> weighed_tallies_;  // these feed the regression too
  std::vector<Window> windows_;
  std::vector<Follower<max_clues>> followers_;
  std::vector<Follower<matcher_count>> match_followers_;
  Pointers pointers_{};
  std::vector<Clue> clues_;
  std::vector<Input> inputs_;
};

}  // namespace champion
