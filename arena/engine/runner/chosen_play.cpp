#include "engine/runner/chosen_play.hpp"

#include <fmt/core.h>

#include "engine/contest/game_chooser.hpp"
#include "engine/referee/work.hpp"
#include "engine/store/summary.hpp"

namespace arena::runner {
namespace {

using contest::GameChooser;
using Deals = std::vector<GameChooser::Deal>;

GameChooser chooser_of(const store::Setup& setup, std::vector<bool> repeats) {
  GameChooser chooser(setup.first_round(), setup.seeded_field(), setup.game.ranking,
                      std::move(repeats));
  for (const auto& part : setup.chosen) chooser.choose(part);
  return chooser;
}

std::vector<bool> bots_that_repeat(const referee::Terms& terms) {
  std::vector<bool> repeats;
  while (repeats.size() < terms.contestants.size())
    repeats.push_back(repeats_itself(terms, static_cast<contest::EntrantId>(repeats.size())));
  return repeats;
}

class ChosenPlay {
 public:
  ChosenPlay(store::Results& results, PlayLoop& loop, const Economy& economy)
      : results_(results),
        loop_(loop),
        economy_(economy),
        whole_(results.setup().first_round()),
        chooser_(chooser_of(results.setup(), bots_that_repeat(loop.terms()))) {
    for (const auto& match : whole_.matches) {
      results.for_each_game(match, false, [&](const store::StoredGame& game) {
        const auto index = std::min(game.slot.number - match.begin, match.games() - 1);
        chooser_.choose({match.entrants, index, index + 1});
      });
    }
  }

  void play(const OutlookListener& on_outlook) {
    // An interrupted batch is finished first, because the next one depends on its results.
    bool goes_on = !missing_games().empty() || choose_batch();
    store_choice(chooser_.chosen());
    const auto all = loop_.missing_games(whole_);
    if (!economy_.deadline && may_take_long(loop_, all, 0)) play_sample(loop_, missing_games());
    if (on_outlook)
      on_outlook(results_.setup(),
                 outlook_of(loop_, results_.setup(), loop_.missing_games(whole_), 0));
    for (int batch = 1; goes_on; ++batch) {
      loop_.play(missing_games(),
                 {.step = fmt::format("Batch {}", batch), .deadline = economy_.deadline});
      goes_on = choose_batch();
      if (goes_on) store_choice(chooser_.chosen());
    }
    if (chooser_.has_chosen_all()) store_choice({});
  }

 private:
  std::vector<contest::Slot> missing_games() const {
    return loop_.missing_games(only_chosen(whole_, chooser_.chosen()));
  }

  void store_choice(contest::ChosenGames chosen) {
    auto setup = results_.setup();
    setup.chosen = std::move(chosen);
    results_.set_setup(std::move(setup), {});
  }

  contest::Evidence evidence() const {
    const auto& setup = results_.setup();
    contest::Evidence found(setup.field.size(), {setup.seeded_field(), setup.game.has_chance});
    for (const auto& match : only_chosen(whole_, chooser_.chosen()).matches)
      results_.for_each_game(match, false,
                             [&](const auto& game) { found.add(game.slot, game.record); });
    return found;
  }

  Duration time_left() const {
    return economy_.deadline ? *economy_.deadline - Pace::Clock::now() : Duration::max();
  }

  Duration time_for(const Deals& deals) const {
    contest::Round round;
    for (const auto deal : deals) round.matches.push_back(chooser_.games_of(deal));
    const auto slots = slots_of_round(round);
    return loop_.pace().time_for(loop_.repeats_among(slots).work());
  }

  // The pace may be wrong, so a batch leaves time to make up for that.
  Duration time_for_batch() const {
    const auto left = time_left();
    if (!economy_.deadline) return left;
    if (!loop_.pace().is_measured()) return std::min<Duration>(left / 8, std::chrono::seconds(20));
    return left / 2;
  }

  Deals most_telling() const {
    const bool knows_pace = !economy_.deadline || loop_.pace().is_measured();
    if (auto all = chooser_.all_left(); !economy_.until_sure && time_for(all) < time_for_batch())
      return all;
    if (auto house = chooser_.left_against_the_house();
        knows_pace && !house.empty() && time_for(house) < time_left() - time_left() / 10) {
      return house;
    }
    const auto known = evidence();
    auto deals = chooser_.next_batch(known, GameChooser::For::entrants_in_doubt);
    if (economy_.until_sure || !deals.empty()) return deals;
    return chooser_.next_batch(known, GameChooser::For::everybody);
  }

  // Returns false if there is nothing more to play.
  bool choose_batch() {
    // However short the time, each entrant must play, or it could not be ranked.
    std::vector<bool> has_played(results_.setup().field.size());
    for (const auto& part : chooser_.chosen()) {
      for (const auto entrant : part.entrants) has_played[entrant] = true;
    }
    const auto budget = time_for_batch();
    double work = 0;
    std::int64_t games = 0;
    const auto deals = most_telling();
    const bool fits = time_for(deals) <= budget;
    for (const auto deal : deals) {
      const auto match = chooser_.games_of(deal);
      const double more = match.games() * work_of(loop_.terms(), match.entrants);
      const auto time = loop_.pace().time_for(work + more);
      // Each job should have a game, if there is time for that at all.
      const bool is_in_time =
          time <= budget || (games < loop_.jobs() && time <= time_left() - min_time_left);
      const bool is_needed =
          std::ranges::any_of(match.entrants, [&](auto id) { return !has_played[id]; });
      if (!is_needed && (time_left() < min_time_left || !(fits || is_in_time))) continue;
      for (const auto entrant : match.entrants) has_played[entrant] = true;
      chooser_.choose(deal);
      work += more;
      games += match.games();
    }
    return games > 0;
  }

  static constexpr Duration min_time_left = std::chrono::milliseconds(200);

  store::Results& results_;
  PlayLoop& loop_;
  Economy economy_;
  contest::Round whole_;
  GameChooser chooser_;
};

}  // namespace

void play_chosen_games(store::Results& results, PlayLoop& loop, const Economy& economy,
                       const OutlookListener& on_outlook) {
  ChosenPlay(results, loop, economy).play(on_outlook);
}

std::int64_t house_games_left_out(const store::Setup& setup) {
  if (setup.chosen.empty()) return 0;
  const auto chooser = chooser_of(setup, {});
  std::int64_t games = 0;
  for (const auto deal : chooser.left_against_the_house()) games += chooser.games_of(deal).games();
  return games;
}

}  // namespace arena::runner
