#include "engine/contest/mean_scores.hpp"

#include <algorithm>
#include <cmath>

namespace arena::contest {

void MeanScores::Variance::add(const Variance& more, double factor) {
  size += factor * more.size;
  welch_term += factor * factor * more.welch_term;
}

double MeanScores::Variance::margin() const {
  return size > 0 ? t95(size * size / welch_term) * std::sqrt(size) : 0;
}

// Returns the variance of a total over `played` games, estimated from a sample of them.
MeanScores::Variance MeanScores::variance_of_total(const PairEvidence::Sums& sample, int member,
                                                   double observations, double played) {
  const double mean = sample.scores[member] / sample.games;
  const double spread = std::max(0.0, sample.squares[member] / sample.games - mean * mean);
  const double size = played * played * spread / (observations - 1);
  return {size, size * size / (observations - 1)};
}

MeanScores::MeanScores(const Evidence& evidence, const Field* chosen_from)
    : evidence_(evidence), samples_(evidence.entrants()) {
  if (chosen_from != nullptr) opponents_.emplace(evidence, *chosen_from);
  // One observation has no variance. So an entrant's single observations are pooled in one sample.
  std::vector<PairEvidence::Sums> singles(evidence.entrants());
  const auto add = [&](const PairEvidence& pair, int member) {
    PairEvidence::Sums played;
    played.add(pair.played(), weight_of(pair, member));
    const auto entrant = pair.pair()[member];
    const double total = played.scores[member];
    auto& sample = samples_[entrant];
    sample.games += played.games;
    sample.total += total;
    if (pair.luck() == Luck::of_the_stage) {
      sample.games_of_deals += played.games;
    } else if (pair.observations() > 1) {
      sample.variance.add(
          variance_of_total(pair.distinct(), member, pair.observations(), played.games));
    } else {
      singles[entrant].add({1, 0, {total}, {total * total}});
    }
  };
  for (const auto& pair : evidence.pairs()) {
    for (const int member : {0, 1}) add(pair, member);
  }
  for (const auto& [entrant, twins] : evidence.twins()) add(twins, 0);
  for (EntrantId entrant = 0; entrant < samples_.size(); ++entrant) {
    auto& sample = samples_[entrant];
    const auto& single = singles[entrant];
    if (single.games > 1) {
      sample.variance.add(variance_of_total(single, 0, single.games, single.games));
    }
    // The score of an only game could be all luck.
    if (single.games == 1) sample.variance.add({single.squares[0], std::pow(single.squares[0], 2)});
    if (opponents_) sample.variance.add({opponents_->variance_from_unmet(entrant), 0});
  }
  add_luck_of_deals(opponents_ ? evidence.by_deal().without_partial_deals() : evidence.by_deal());
}

void MeanScores::add_luck_of_deals(const DealTotals& deals) {
  for (EntrantId entrant = 0; entrant < samples_.size(); ++entrant) {
    auto& sample = samples_[entrant];
    const double scale =
        opponents_ ? sample.games_of_deals / std::max(deals.games_in(entrant), 1.0) : 1;
    // So could the score of an only deal.
    const double square = std::pow(scale * deals.on_a_single_deal(entrant).score, 2);
    sample.variance.add({square, square * square});
    sample.deviations = deals.deviations(entrant, &DealTotals::Total::score);
    for (auto& deviation : sample.deviations) deviation *= scale;
  }
}

Estimate MeanScores::of(EntrantId entrant) const {
  const auto& sample = samples_[entrant];
  double shared = 0;
  for (const double deviation : sample.deviations) shared += deviation * deviation;
  const double mean = sample.total * sample.weight_per_game();
  const double margin =
      std::hypot(sample.variance.margin(), z95 * std::sqrt(shared)) * sample.weight_per_game();
  // Scores that never cross zero, as in games of random length, have a long tail. A few deals
  // seldom show it. So the interval is wider on that side, by enough for an exponential tail.
  const int side = evidence_.by_deal().sign_of_scores(entrant);
  const double further =
      side == 0 || margin == 0 ? 0 : 2 * margin * std::min(1.0, margin / std::abs(mean));
  return {mean, mean - margin - (side < 0 ? further : 0), mean + margin + (side > 0 ? further : 0)};
}

Lead MeanScores::lead(EntrantId one, EntrantId other) const {
  const auto& ones = samples_[one];
  const auto& others = samples_[other];
  if (ones.games == 0 || others.games == 0) return {};
  Variance variance;
  for (const auto* sample : {&ones, &others}) {
    variance.add(sample->variance, std::pow(sample->weight_per_game(), 2));
  }
  // In their games against each other, assume that one's good luck is the other's bad luck.
  const auto* own = evidence_.of(pair_of(one, other));
  if (own != nullptr && own->luck() != Luck::of_the_stage && own->observations() > 1) {
    const auto size_for = [&](int member) {
      return variance_of_total(own->distinct(), member, own->observations(),
                               weight_of(*own, member) * own->played().games)
          .size;
    };
    const double first = size_for(0);
    const double second = size_for(1);
    const double joint = first + second + 2 * std::sqrt(first * second);
    variance.add({joint - first - second,
                  (joint * joint - first * first - second * second) / (own->observations() - 1)},
                 ones.weight_per_game() * others.weight_per_game());
  }
  double shared = 0;
  for (std::size_t deal = 0; deal < ones.deviations.size(); ++deal) {
    shared +=
        std::pow(ones.deviations[deal] / ones.games - others.deviations[deal] / others.games, 2);
  }
  return {ones.total / ones.games - others.total / others.games,
          std::hypot(variance.margin(), z95 * std::sqrt(shared))};
}

}  // namespace arena::contest
