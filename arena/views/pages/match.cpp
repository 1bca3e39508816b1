#include "views/pages/match.hpp"

namespace arena::views {
namespace {

bool in_one_round(const PageMatch::Game& one, const PageMatch::Game& other) {
  return one.place.stage == other.place.stage && one.place.round == other.place.round;
}

char outcome_letter(const PageMatch::Game& game) {
  const auto digit = [&](int side) { return static_cast<int>(game.results[side]) + 1; };
  return static_cast<char>('a' + game.first_side + 2 * digit(0) + 6 * digit(1));
}

}  // namespace

void PageMatch::add(const store::GamePlace& place, const store::StoredGame& game,
                    contest::SeatPair seats, const sim::BySeat<PlayStats>& by_seat) {
  Game listed{place, game.slot, seats[0] < seats[1] ? 0 : 1, game.has_moves};
  for (const int side : {0, 1}) {
    const int seat = seats[side];
    stats[side].add(by_seat[seat]);
    listed.scores[side] = game.record.scores[seat];
    listed.results[side] = game.record.result_against(seat, seats[1 - side]);
    if (const auto& fault = game.record.faults[seat]) listed.forfeits[side] = fault->verdict;
  }
  if (games.size() < max_listed_games) games.push_back(listed);
}

void PageMatch::hide_order_of_names(contest::Deals deals) {
  const auto all = std::exchange(games, {});
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto& one = all[index];
    const auto& next = all[std::min(index + 1, all.size() - 1)];
    if (!in_one_round(one, next) || one.first_side == next.first_side) {
      if (deals == contest::Deals::shared) games.push_back(one);
      continue;
    }
    games.push_back(one.first_side == 0 ? one : next);
    games.push_back(one.first_side == 0 ? next : one);
    ++index;
  }
}

Json PageMatch::json(std::set<sim::Move>& named) const {
  std::string outcomes;
  auto scores = Json::array();
  auto forfeits = Json::array();
  auto rounds = Json::array();
  for (std::size_t index = 0; index < games.size(); ++index) {
    const auto& game = games[index];
    outcomes += outcome_letter(game);
    if (index == 0 || !in_one_round(game, games[index - 1])) {
      rounds.push_back(Json::array({index, game.place.stage, game.place.round}));
    }
    for (const int side : {0, 1}) {
      scores.push_back(game.scores[side]);
      if (game.forfeits[side])
        forfeits.push_back(Json::array({index, side, name_of(*game.forfeits[side])}));
    }
  }
  return Json::array({rows, Json::array({stats[0].json(named), stats[1].json(named)}), outcomes,
                      std::move(scores), std::move(forfeits), std::move(rounds), tracks});
}

}  // namespace arena::views
