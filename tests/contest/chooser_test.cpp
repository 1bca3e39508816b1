// Made-up fields whose true ranks are known. docs/reference/long-contests.md has the figures that
// the slow test prints.
#include <fmt/core.h>

#include <cstring>
#include <numeric>

#include "engine/contest/game_chooser.hpp"
#include "engine/contest/tournament.hpp"
#include "support/desk.hpp"
#include "support/dice.hpp"
#include "support/made_up_game.hpp"

namespace arena::test {
namespace {

using contest::EntrantId;
using contest::GameChooser;

struct Kind {
  const char* name = "";
  EntrantId entrants = 120;
  double spread = 0;    // the standard deviation of the strengths, in Elo or in points
  double quirks = 0;    // the same, of how much better one entrant does against one opponent
  double of_deals = 0;  // the same, of how much one deal suits one entrant
  contest::Ranking ranking = contest::Ranking::by_wins;
};

struct Figures {
  double games = 0;  // as a share of the whole round robin
  double error = 0;  // of a rank
  double width = 0;  // of its range
  double right = 0;  // the share of ranges that hold the true rank

  void add(const Figures& more, double weight) {
    *this = {games + weight * more.games, error + weight * more.error, width + weight * more.width,
             right + weight * more.right};
  }
};

class MadeUpField {
 public:
  MadeUpField(const Kind& kind, Dice& dice)
      : kind_(kind), dice_(dice), quirks_(kind.entrants), of_deals_(kind.entrants) {
    for (EntrantId one = 0; one < kind.entrants; ++one) {
      field_.seeds.push_back(one);
      field_.lots.push_back(static_cast<std::uint64_t>(dice.uniform() * 0x1p63));
      strengths_.push_back(kind.spread * dice.normal());
      for (EntrantId other = 0; other < one; ++other)
        quirks_[{one, other}] = -(quirks_[{other, one}] = kind.quirks * dice.normal());
      for (int deal = 0; deal < 10; ++deal) of_deals_[one].push_back(kind.of_deals * dice.normal());
    }
    whole_ = contest::first_round(std::array{contest::Stage()}, field_);
  }

  GameChooser chooser() const {
    return {whole_, field_, kind_.ranking, std::vector(field_.size(), false)};
  }
  contest::Evidence no_evidence() const {
    return contest::Evidence(kind_.entrants, {field_, kind_.of_deals > 0});
  }

  void play(const contest::Match& match, contest::Evidence& evidence) {
    for (const auto& slot : slots_of(match)) {
      const EntrantId one = slot.entrants[0];
      const EntrantId other = slot.entrants[1];
      const double lead =
          lead_of(one, other) + of_deals_[one][slot.deal()] - of_deals_[other][slot.deal()];
      const sim::Score score =
          is_by_score() ? std::llround(lead + 100 * dice_.normal()) : dice_.game(lead);
      auto game = made_up_game(slot, {score, -score});
      std::memcpy(game.moves_hash.data(), &++games_, sizeof games_);
      evidence.add(slot, game);
    }
  }

  Figures until_sure() {
    auto evidence = no_evidence();
    auto chosen = chooser();
    games_ = 0;
    for (;;) {
      const auto batch = chosen.next_batch(evidence, GameChooser::For::entrants_in_doubt);
      if (batch.empty()) return figures_of(evidence, !chosen.has_chosen_all());
      for (const auto deal : batch) {
        chosen.choose(deal);
        play(chosen.games_of(deal), evidence);
      }
    }
  }

  Figures whole() {
    auto evidence = no_evidence();
    games_ = 0;
    for (const auto& match : whole_.matches) play(match, evidence);
    return figures_of(evidence, false);
  }

 private:
  bool is_by_score() const { return kind_.ranking == contest::Ranking::by_score; }
  double lead_of(EntrantId one, EntrantId other) const {
    return strengths_[one] - strengths_[other] + quirks_[{one, other}];
  }

  // The true rank is that in an endless round robin.
  std::vector<double> true_totals() const {
    std::vector<double> totals(kind_.entrants);
    // Averaging over the deals flattens the curve of the chance to win.
    const double flatter = std::hypot(1, kind_.of_deals / 200);
    for (const auto one : field_.seeds) {
      for (const auto other : field_.seeds) {
        const double lead = lead_of(one, other);
        if (other != one)
          totals[one] += is_by_score() ? lead : 1 / (1 + std::pow(10, -lead / flatter / 400));
      }
    }
    return totals;
  }

  Figures figures_of(const contest::Evidence& evidence, bool is_chosen) const {
    std::vector<contest::Place> places;
    places.reserve(field_.size());
    for (const auto entrant : field_.seeds) places.push_back({entrant});
    const contest::StageMeasure measure{places, is_by_score() ? &evidence : nullptr,
                                        is_chosen ? &field_ : nullptr};
    const contest::Comparison comparison(evidence, {&measure, 1});
    rank_by_rating(places, comparison);
    const auto found = assess(places, evidence, comparison);
    const auto totals = true_totals();
    Figures figures;
    for (std::size_t index = 0; index < places.size(); ++index) {
      const auto rank = 1 + std::ranges::count_if(totals, [&](double total) {
                          return total > totals[places[index].entrant];
                        });
      const auto& [rating, best, worst, ahead, more] = found[index];
      figures.add({0, static_cast<double>(std::abs(rank - places[index].rank)), worst - best + 1.0,
                   best <= rank && rank <= worst ? 1.0 : 0.0},
                  1.0 / kind_.entrants);
    }
    figures.games =
        static_cast<double>(games_) / (20.0 * static_cast<double>(whole_.matches.size()));
    return figures;
  }

  Kind kind_;
  Dice& dice_;
  contest::Field field_;
  contest::Round whole_;
  std::vector<double> strengths_;
  contest::PairTable<double> quirks_;
  std::vector<std::vector<double>> of_deals_;
  std::int64_t games_ = 0;
};

// Returns the means for --until-sure, and for the whole round robin.
std::array<Figures, 2> simulate(const Kind& kind, int contests) {
  Dice dice;
  std::array<Figures, 2> means{};
  for (int contest = 0; contest < contests; ++contest) {
    MadeUpField field(kind, dice);
    means[0].add(field.until_sure(), 1.0 / contests);
    means[1].add(field.whole(), 1.0 / contests);
  }
  return means;
}

TEST(ChosenGames, RankAWideFieldNearlyAsWellAsAllGamesDo) {
  const auto [chosen, whole] = simulate({.entrants = 60, .spread = 600}, 2);
  EXPECT_LT(chosen.games, 0.35);
  EXPECT_LT(chosen.width, whole.width + 3);
  EXPECT_GT(chosen.right, 0.95);
}

TEST(ChosenGames, DoNotStopAtALuckyLeadBetweenEqualBots) {
  // With two entrants, a range of one place means that a lead was called clear. That is allowed in
  // 5% of the contests, and a look after each batch would make it about 15%.
  const auto [chosen, whole] = simulate({.entrants = 2, .spread = 0.01}, 1000);
  EXPECT_GT(chosen.width, 1.92);
}

TEST(ChosenGames, GiveEachEntrantItsShareOfABatchThatIsCutShort) {
  for (const auto ranking : {contest::Ranking::by_wins, contest::Ranking::by_score}) {
    Dice dice;
    const MadeUpField field({.entrants = 40, .spread = 100, .ranking = ranking}, dice);
    const auto chooser = field.chooser();
    const auto batch = chooser.next_batch(field.no_evidence(), GameChooser::For::everybody);
    std::vector<int> deals(40);
    for (const auto deal : std::span(batch).first(std::min<std::size_t>(batch.size(), 100))) {
      for (const auto entrant : chooser.games_of(deal).entrants) ++deals[entrant];
    }
    const auto [fewest, most] = std::ranges::minmax(deals);
    EXPECT_GE(fewest, 1);
    EXPECT_LE(most, fewest + 5);
  }
}

TEST(SlowChosenGames, KeepTheirErrorRateInFieldsOfManyKinds) {
  constexpr auto by_score = contest::Ranking::by_score;
  for (const auto& kind : {Kind{"wins, 600 Elo", 120, 600},
                           {"wins, 400 Elo", 120, 400},
                           {"wins, 200 Elo", 120, 200},
                           {"wins, 50 Elo", 120, 50},
                           {"wins, 400 Elo, openings", 120, 400, 0, 100},
                           {"wins, 400 Elo, quirks", 120, 400, 150},
                           {"wins, 400 Elo, 12 entrants", 12, 400},
                           {"scores, 300", 120, 300, 150, 0, by_score},
                           {"scores, 30", 120, 30, 30, 0, by_score},
                           {"scores, 300, deals", 120, 300, 150, 30, by_score}}) {
    const auto [chosen, whole] = simulate(kind, kind.entrants < 100 ? 200 : 20);
    fmt::print("| {} | {:.0f}% | {:.1f} ({:.1f}) | {:.1f} ({:.1f}) | {:.1f}% ({:.1f}%) |\n",
               kind.name, 100 * chosen.games, chosen.error, whole.error, chosen.width, whole.width,
               100 * chosen.right, 100 * whole.right);
    EXPECT_GT(chosen.right, 0.95) << kind.name;
  }
}

}  // namespace
}  // namespace arena::test
