// The champion's player for three gestures. It works out a chance for each of the opponent's moves:
//
// 1. Evidence gathers some 140 clues from counts, history matches and second-guessing.
// 2. A Reader for each clue turns it into chances, by what such a clue has meant so far.
// 3. Two Mixtures find the readers that are right: one for steady opponents, one for fickle ones.
// 4. A Regression adds up the counts and those two, for opponents that no single clue explains.
// 5. A last Mixture weighs the three opinions.
#pragma once

#include <optional>

#include "evidence.hpp"
#include "mixture.hpp"
#include "reader.hpp"

namespace champion {

class Expert {
 public:
  Expert() {
    readings_.fill({1.0F / 3, 1.0F / 3, 1.0F / 3});  // the spare ones stand for a random opponent
    forecast();
  }

  int rounds() const { return history_.rounds(); }

  // Not always what beats the likeliest move: that may also lose to the second likeliest.
  Advice advice() const {
    const Odds earned = earnings(chances_);
    const Move move = tie_breaker().value_or(favourite(earned));
    return {move, favourite(chances_), highest(chances_), highest(earned)};
  }

  void observe(Move my_move, Move their_move) {
    for (Reader& reader : readers_) reader.learn(their_move);
    steady_.learn(readings_, their_move);
    nimble_.learn(readings_, their_move);
    regression_.learn(their_move);
    last_word_.learn(opinions_, their_move);
    history_.add(my_move, their_move);
    forecast();
  }

 private:
  static constexpr float steady_switching = 0.0002F;
  static constexpr float nimble_switching = 0.02F;
  static constexpr float last_switching = 0.002F;
  // The regression starts by believing the mixtures, and learns what they miss.
  static constexpr float mixture_weight = 0.4F;
  static constexpr float mixture_variance = 0.03F;
  // For tie_breaker.
  static constexpr float least_trust = 0.8F;
  static constexpr float unlikely = 0.15F;
  static constexpr float likely = 0.25F;

  static Input input_from(const Odds& chances) {
    return {{rough_log(chances[0]), rough_log(chances[1]), rough_log(chances[2])},
            mixture_variance,
            mixture_weight};
  }

  // An opponent that counts my moves may toss a coin when two counts are level. The best reply is
  // my third gesture, which earns half a point but levels all three. Playing one of the two instead
  // earns nothing now, and keeps the counts apart, so that there are fewer tosses later.
  std::optional<Move> tie_breaker() const {
    Odds trust{};
    const std::vector<Clue>& clues = evidence_.clues();
    for (std::size_t index = 0; index < clues.size(); ++index) {
      const Clue& clue = clues[index];
      if (clue.kind == Clue::odd_one_out) trust[clue.gesture] += steady_.weight(index);
    }
    const Move rarest = favourite(trust);
    const Move above = wrap(rarest + 1);  // what beats the rarest is what it will not play
    const bool tosses = chances_[above] < unlikely && chances_[rarest] > likely &&
                        chances_[wrap(rarest + 2)] > likely;
    return trust[rarest] > least_trust && tosses ? std::optional(above) : std::nullopt;
  }

  void forecast() {
    evidence_.gather(history_);
    const std::vector<Clue>& clues = evidence_.clues();
    readers_.resize(clues.size());
    for (std::size_t index = 0; index < clues.size(); ++index) {
      readers_[index].read(clues[index], readings_.at(index));
    }
    const Odds steady = steady_.mix(readings_);
    const Odds nimble = nimble_.mix(readings_);
    std::vector<Input>& inputs = evidence_.inputs();
    inputs.insert(inputs.end(), {input_from(steady), input_from(nimble)});
    opinions_ = {steady, nimble, regression_.forecast(inputs)};
    chances_ = last_word_.mix(opinions_);
  }

  History history_;
  Evidence evidence_;
  std::vector<Reader> readers_;
  Mixture<max_clues>::Forecasts readings_{};
  Mixture<max_clues> steady_{steady_switching};
  Mixture<max_clues> nimble_{nimble_switching};
  Regression regression_;
  Mixture<3>::Forecasts opinions_{};
  Mixture<3> last_word_{last_switching};
  Odds chances_{};
};

}  // namespace champion
