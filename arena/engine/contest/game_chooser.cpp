#include "engine/contest/game_chooser.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/contest/doubt.hpp"

namespace arena::contest {
namespace {

// A batch adds this much to the games of an entrant. Smaller ones would waste fewer games, but each
// needs new ratings and new workers.
constexpr double growth = 0.25;
constexpr double per_elo = std::numbers::ln10 / 400;

}  // namespace

// The work on one batch.
class GameChooser::Batch {
 public:
  Batch(const GameChooser& chooser, const Evidence& evidence, For whom)
      : chooser_(chooser),
        by_score_(chooser.ranking_ == Ranking::by_score),
        shares_deals_(
            std::ranges::count(evidence.pairs(), Luck::of_the_stage, &PairEvidence::luck) > 0),
        states_(chooser.states_),
        is_wanted_(chooser.field_.size()),
        added_(chooser.field_.size()),
        quotas_(chooser.field_.size(), 1) {
    std::vector<Place> ranked;
    ranked.reserve(chooser.field_.size());
    for (const auto entrant : chooser.field_.seeds) ranked.push_back({entrant});
    const StageMeasure measure{ranked, by_score_ ? &evidence : nullptr, &chooser.field_};
    const Comparison comparison(evidence, {&measure, 1});
    for (EntrantId id = 0; id < is_wanted_.size(); ++id) ratings_.push_back(comparison.rating(id));
    for (std::size_t match = 0; match < states_.size(); ++match)
      useful_.push_back(useful_deals(match, evidence));
    rank_by_rating(ranked, comparison);
    if (whom == For::entrants_in_doubt)
      is_wanted_ = entrants_in_doubt(ranked, comparison, known_shares());
    for (const auto entrant : chooser.field_.seeds) {
      if (whom == For::everybody) is_wanted_[entrant] = true;
    }
  }

  // A rating allows for the strength of the opponents, so each entrant meets those that tell most.
  std::vector<Deal> by_wins() {
    for (const auto entrant : chooser_.field_.seeds)
      quotas_[entrant] = std::max(1.0, std::floor(growth * deals_chosen_for(entrant)));
    for (int pass = 1; pass <= std::ranges::max(quotas_); ++pass) {
      for (const auto entrant : chooser_.field_.seeds) {
        if (is_wanted_[entrant] && added_[entrant] < std::min<double>(pass, quotas_[entrant]))
          add_best_match_of(entrant);
      }
    }
    return std::move(deals_);
  }

  // A mean score is fair only against all opponents, or some that were chosen by lot.
  std::vector<Deal> by_score() {
    add_evenly(std::vector(states_.size(), 1U));
    if (!deals_.empty()) return std::move(deals_);
    std::vector<std::uint32_t> depths(states_.size());
    for (const auto entrant : chooser_.field_.seeds) {
      if (!is_wanted_[entrant]) continue;
      auto fewest = UINT32_MAX;
      for (const auto match : chooser_.matches_of_[entrant]) {
        if (is_open(match)) fewest = std::min(fewest, states_[match].chosen);
      }
      const auto depth =
          static_cast<std::uint32_t>(std::min<double>(std::ceil(fewest * (1 + growth)), max_games));
      for (const auto match : chooser_.matches_of_[entrant])
        depths[match] = std::max(depths[match], depth);
    }
    add_evenly(depths);
    return std::move(deals_);
  }

 private:
  const Entrants& entrants_of(std::size_t match) const {
    return chooser_.whole_.matches[match].entrants;
  }
  bool is_open(std::size_t match) const { return states_[match].chosen < useful_[match]; }

  std::uint32_t useful_deals(std::size_t match, const Evidence& evidence) const {
    const auto& entrants = entrants_of(match);
    if (entrants.size() > 2) return chooser_.deal_count(match);
    if (chooser_.repeats_[entrants[0]] && chooser_.repeats_[entrants[1]]) return 1;
    // A bot that seldom uses chance can repeat a few games and then play another.
    const auto* pair = evidence.of({entrants[0], entrants[1]});
    const bool has_repeated = pair != nullptr && pair->only_repeats() && pair->games() >= 8;
    return has_repeated ? states_[match].chosen : chooser_.deal_count(match);
  }

  // Returns how much one deal of that match tells about the entrant: most if it could go either
  // way.
  double information(std::size_t match, EntrantId entrant) const {
    const auto& own = ratings_[entrant];
    double sum = 0;
    for (const auto other : entrants_of(match)) {
      if (other == entrant) continue;
      const auto& theirs = ratings_[other];
      const double error =
          std::hypot(own.high - own.value, theirs.high - theirs.value) / z95 * per_elo;
      // The less sure the ratings are, the closer to even a game must be taken to be.
      const double lead = (own.value - theirs.value) * per_elo / std::sqrt(1 + 0.4 * error * error);
      sum += 1 / (2 + 2 * std::cosh(std::min(std::abs(lead), 30.0)));
    }
    return sum;
  }

  // All pairs play the same few deals, and a deal may suit an entrant. Once it has seen them all,
  // more games take away only the rest of its rating's variance. Returns the share of that rest.
  double share_of_chance(EntrantId entrant, double information_so_far) const {
    const auto& matches = chooser_.matches_of_[entrant];
    const double deals = chooser_.deal_count(matches.front());
    if (by_score_ || !shares_deals_ || deals < 2 || deals_chosen_for(entrant) < 3 * deals) return 1;
    const auto& rating = ratings_[entrant];
    const double error = (rating.high - rating.value) / t95(deals - 1) * per_elo;
    return std::min(1.0, 1 / (chooser_.field_.seats * information_so_far * error * error));
  }

  double deals_chosen_for(EntrantId entrant) const {
    double deals = 0;
    for (const auto match : chooser_.matches_of_[entrant]) deals += states_[match].chosen;
    return deals;
  }

  std::vector<double> known_shares() const {
    std::vector<double> shares;
    for (EntrantId entrant = 0; entrant < is_wanted_.size(); ++entrant) {
      double part = 0;
      double whole = 0;
      for (const auto match : chooser_.matches_of_[entrant]) {
        const double useful = useful_[match];
        const double played = std::min<double>(states_[match].chosen, useful);
        // The variance of a mean score is a sum over the matches. That of a rating is 1 over a sum.
        part += by_score_ ? 1 / useful : played * information(match, entrant);
        whole += by_score_ ? 1 / std::max(played, 0.1) : useful * information(match, entrant);
      }
      shares.push_back(whole > 0 ? 1 - (1 - part / whole) * share_of_chance(entrant, part) : 1);
    }
    return shares;
  }

  double worth(std::size_t match, EntrantId entrant) const {
    const auto& state = states_[match];
    // Many opponents are safer than a few, because a bot may be weak against one kind of play.
    double found = information(match, entrant) / (1 + 2.0 * state.chosen / useful_[match]);
    for (const auto other : entrants_of(match)) {
      if (other != entrant) found *= is_wanted_[other] && added_[other] < quotas_[other] ? 1 : 0.5;
    }
    return found * (1 + 0.01 * static_cast<double>(state.lot >> 48U) / (1U << 16U));
  }

  void add_best_match_of(EntrantId entrant) {
    std::optional<std::pair<double, std::size_t>> best;
    for (const auto match : chooser_.matches_of_[entrant]) {
      if (is_open(match))
        best = std::max(best, std::optional(std::pair(worth(match, entrant), match)));
    }
    // Matches begin at different deals, so that no single opening decides the ranks.
    if (best) add(best->second, states_[best->second].lot % chooser_.deal_count(best->second));
  }

  // Brings each match up to that many deals. The entrants take turns, so that each gets its share
  // of a batch that is cut short.
  void add_evenly(const std::vector<std::uint32_t>& depths) {
    std::vector<std::size_t> next(added_.size());
    for (bool has_added = true; std::exchange(has_added, false);) {
      const double fewest = ++passes_;
      for (const auto entrant : chooser_.field_.seeds) {
        const auto& matches = chooser_.matches_of_[entrant];
        for (std::size_t tried = 0; tried < matches.size(); ++tried) {
          const auto match = matches[next[entrant]];
          const bool is_due = is_open(match) && states_[match].chosen < depths[match];
          has_added |= is_due;
          if (is_due && added_[entrant] >= fewest) break;
          next[entrant] = (next[entrant] + 1) % matches.size();
          if (!is_due) continue;
          add(match, 0);
          break;
        }
      }
    }
  }

  // Adds the first deal that is left, from `start` on.
  void add(std::size_t match, std::uint64_t start) {
    auto& state = states_[match];
    const auto count = chooser_.deal_count(match);
    // Usually the chosen deals are those that directly follow the start.
    auto index = static_cast<std::uint32_t>(start);
    if (state.chosen > 0 && state.is_chosen[index] &&
        state.is_chosen[(start + state.chosen - 1) % count])
      index = (index + state.chosen) % count;
    while (state.is_chosen[index]) index = (index + 1) % count;
    state.is_chosen[index] = true;
    ++state.chosen;
    for (const auto entrant : entrants_of(match)) ++added_[entrant];
    deals_.push_back({match, index});
  }

  const GameChooser& chooser_;
  bool by_score_;
  bool shares_deals_;
  std::vector<MatchState> states_;     // with this batch's deals
  std::vector<std::uint32_t> useful_;  // by match: the deals after which more would only repeat
  std::vector<Deal> deals_;
  double passes_ = 0;
  // These are by entrant.
  std::vector<Estimate> ratings_;
  std::vector<bool> is_wanted_;
  std::vector<double> added_;
  std::vector<double> quotas_;
};

GameChooser::GameChooser(Round whole, Field field, Ranking ranking, std::vector<bool> repeats)
    : whole_(std::move(whole)),
      field_(std::move(field)),
      ranking_(ranking),
      repeats_(std::move(repeats)),
      matches_of_(field_.size()) {
  for (const auto& match : whole_.matches) {
    std::uint64_t lots = 0;
    for (const auto entrant : match.entrants) {
      lots += field_.lots[entrant];
      auto& matches = matches_of_[entrant];
      if (matches.empty() || matches.back() != states_.size()) matches.push_back(states_.size());
    }
    const auto deals = (match.games() + field_.seats - 1) / field_.seats;
    states_.push_back({std::vector<bool>(deals), 0,
                       static_cast<std::uint64_t>(hash_to_number(
                           Hasher("match").number(static_cast<std::int64_t>(lots)).finish()))});
  }
  for (auto& matches : matches_of_)
    std::ranges::stable_sort(matches, {}, [&](std::size_t match) { return states_[match].lot; });
}

void GameChooser::choose(Deal deal) {
  auto& state = states_[deal.match];
  if (!state.is_chosen[deal.index]) ++state.chosen;
  state.is_chosen[deal.index] = true;
}

void GameChooser::choose(const MatchPart& part) {
  const auto match = std::ranges::lower_bound(whole_.matches, part.entrants, {}, &Match::entrants);
  if (match == whole_.matches.end() || match->entrants != part.entrants) return;
  for (auto game = part.from; game < std::min(part.to, match->games()); ++game)
    choose(Deal{static_cast<std::size_t>(match - whole_.matches.begin()), game / field_.seats});
}

ChosenGames GameChooser::chosen() const {
  ChosenGames parts;
  const auto seats = static_cast<std::uint32_t>(field_.seats);
  for (std::size_t index = 0; index < states_.size(); ++index) {
    const auto& match = whole_.matches[index];
    for (std::uint32_t deal = 0; deal < deal_count(index); ++deal) {
      if (!states_[index].is_chosen[deal]) continue;
      if (deal == 0 || !states_[index].is_chosen[deal - 1])
        parts.push_back({match.entrants, deal * seats});
      parts.back().to = std::min((deal + 1) * seats, match.games());
    }
  }
  return parts;
}

bool GameChooser::has_chosen_all() const {
  return std::ranges::all_of(states_,
                             [](const auto& one) { return one.chosen == one.is_chosen.size(); });
}

Match GameChooser::games_of(Deal deal) const {
  const auto& match = whole_.matches[deal.match];
  const auto seats = static_cast<std::uint32_t>(field_.seats);
  return match.part(deal.index * seats, std::min((deal.index + 1) * seats, match.games()));
}

std::vector<GameChooser::Deal> GameChooser::all_left() const {
  std::vector<Deal> deals;
  for (std::size_t match = 0; match < states_.size(); ++match) {
    for (std::uint32_t index = 0; index < deal_count(match); ++index) {
      if (!states_[match].is_chosen[index]) deals.push_back({match, index});
    }
  }
  return deals;
}

std::vector<GameChooser::Deal> GameChooser::left_against_the_house() const {
  const auto is_house = house_bots_in(field_);
  auto deals = all_left();
  std::erase_if(deals, [&](Deal deal) {
    const auto& entrants = whole_.matches[deal.match].entrants;
    const auto house = std::ranges::count_if(entrants, [&](auto id) { return is_house[id]; });
    const bool is_of_twins = entrants.size() == 2 && entrants[0] == entrants[1];
    return house != entrants.size() - 1 && !is_of_twins;
  });
  std::ranges::stable_sort(deals, {}, &Deal::index);
  return deals;
}

std::vector<GameChooser::Deal> GameChooser::next_batch(const Evidence& evidence, For whom) const {
  if (whole_.matches.empty()) return {};
  Batch batch(*this, evidence, whom);
  return ranking_ == Ranking::by_score ? batch.by_score() : batch.by_wins();
}

}  // namespace arena::contest
