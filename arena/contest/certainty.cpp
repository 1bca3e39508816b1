#include "contest/certainty.hpp"

#include <algorithm>
#include <cmath>

#include "contest/lead.hpp"
#include "contest/ratings.hpp"

namespace arena::contest {
namespace {

// An estimated variance. Sums of them get their degrees of freedom after Welch and Satterthwaite.
struct Variance {
  double size = 0;
  double doubt = 0;  // its square over its degrees of freedom

  void add(const Variance& more) {
    size += more.size;
    doubt += more.doubt;
  }
  double margin() const { return size > 0 ? t95(size * size / doubt) * std::sqrt(size) : 0; }
};

// Of a total over `played` games, of which the sums are a sample.
Variance variance_of_total(const PairEvidence::Sums& sample, int member, double played) {
  const double mean = sample.scores[member] / sample.games;
  const double spread =
      std::max(0.0, sample.squares[member] - sample.games * mean * mean) / (sample.games - 1);
  const double size = played * played / sample.games * spread;
  return {size, size * size / (sample.games - 1)};
}

class TotalScores {
 public:
  explicit TotalScores(const Evidence& evidence)
      : evidence_(evidence), variances_(evidence.entrants()) {
    // One game shows no spread, so an entrant's single games are taken as one sample.
    std::vector<PairEvidence::Sums> singles(evidence.entrants());
    for (const auto& pair : evidence.pairs()) {
      const auto sums = pair.sums();
      for (const int member : {0, 1}) {
        const auto entrant = pair.pair()[member];
        if (sums.games > 1) {
          variances_[entrant].add(variance_of_total(sums, member, pair.games_played()));
        } else {
          singles[entrant].add({1, 0, {sums.scores[member]}, {sums.squares[member]}});
        }
      }
    }
    for (std::size_t entrant = 0; entrant < singles.size(); ++entrant) {
      const auto& sample = singles[entrant];
      if (sample.games > 1) variances_[entrant].add(variance_of_total(sample, 0, sample.games));
      // Nor does an only game, whose score may be all luck.
      const double square = sample.squares[0];
      if (sample.games == 1) variances_[entrant].add({square, square * square});
    }
  }

  Lead lead(const Place& one, const Place& other) const {
    auto variance = variances_[one.entrant];
    variance.add(variances_[other.entrant]);
    // In their own games, one's luck is at worst the other's bad luck.
    const auto* own = evidence_.of(pair_of(one.entrant, other.entrant));
    if (const auto sums = own != nullptr ? own->sums() : PairEvidence::Sums(); sums.games > 1) {
      const double first = variance_of_total(sums, 0, own->games_played()).size;
      const double second = variance_of_total(sums, 1, own->games_played()).size;
      const double joint = first + second + 2 * std::sqrt(first * second);
      variance.add({joint - first - second,
                    (joint * joint - first * first - second * second) / (sums.games - 1)});
    }
    return {static_cast<double>(one.tally.score) - static_cast<double>(other.tally.score),
            variance.margin()};
  }

 private:
  const Evidence& evidence_;
  std::vector<Variance> variances_;
};

class Comparison {
 public:
  Comparison(const Evidence& evidence, std::span<const Yardstick> stages)
      : ratings_(evidence), last_stages_(evidence.entrants()) {
    for (const auto& [places, scores] : stages) {
      auto& stage = stages_.emplace_back(Stage{std::vector<Place>(evidence.entrants())});
      if (scores != nullptr) stage.scores.emplace(*scores);
      for (const auto& place : places) {
        stage.by_entrant[place.entrant] = place;
        last_stages_[place.entrant] = stages_.size() - 1;
      }
    }
  }

  const Ratings& ratings() const { return ratings_; }

  Lead lead(EntrantId one, EntrantId other) const {
    const auto& stage = stages_.at(std::min(last_stages_[one], last_stages_[other]));
    if (stage.scores) return stage.scores->lead(stage.by_entrant[one], stage.by_entrant[other]);
    return {ratings_.elo(one) - ratings_.elo(other),
            z95 * ratings_.error_of_difference(one, other)};
  }

 private:
  struct Stage {
    std::vector<Place> by_entrant;
    std::optional<TotalScores> scores{};
  };

  Ratings ratings_;
  std::vector<Stage> stages_;
  std::vector<std::size_t> last_stages_;  // by entrant
};

// By entrant: its usual number of games against an opponent, leaving out opponents with which it
// only repeats. 0 if there is no other.
std::vector<double> games_a_match(const Evidence& evidence) {
  std::vector<double> games(evidence.entrants());
  std::vector<double> opponents(evidence.entrants());
  for (const auto& pair : evidence.pairs()) {
    if (pair.only_repeats()) continue;
    for (const auto entrant : pair.pair()) {
      games[entrant] += (pair.games_played() - games[entrant]) / ++opponents[entrant];
    }
  }
  return games;
}

}  // namespace

std::vector<Certainty> assess(std::span<const Place> places, const Evidence& evidence,
                              std::span<const Yardstick> stages) {
  const Comparison comparison(evidence, stages);
  const auto& ratings = comparison.ratings();
  std::vector<Certainty> found;
  for (const auto& place : places) {
    found.push_back({ratings.elo(place.entrant), ratings.error(place.entrant), 1,
                     static_cast<int>(places.size())});
  }
  for (std::size_t one = 0; one < places.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const auto lead = comparison.lead(places[one].entrant, places[other].entrant);
      if (std::abs(lead.size) <= lead.margin) continue;
      --found[lead.size > 0 ? one : other].worst_rank;
      ++found[lead.size > 0 ? other : one].best_rank;
    }
  }
  const auto games = games_a_match(evidence);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const auto& place = places[index];
    auto& certainty = found[index];
    // A bracket can put an entrant where its rating would not.
    certainty.best_rank = std::min(certainty.best_rank, place.rank);
    certainty.worst_rank = std::max(certainty.worst_rank, place.rank);
    if (index + 1 == places.size()) break;
    const auto& next = places[index + 1];
    const auto lead = comparison.lead(place.entrant, next.entrant);
    certainty.ahead_of_next = lead.is_clear();
    if (lead.is_clear()) continue;
    certainty.more_games = games_to_show(lead, std::max(games[place.entrant], games[next.entrant]));
  }
  return found;
}

}  // namespace arena::contest
