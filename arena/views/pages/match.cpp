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

void PageMatch::add(const store::GamePlace& place, const store::StoredGame& game, int first_side,
                    const sim::BySeat<Conduct>& conduct) {
  Game listed{place, game.slot, first_side, game.has_moves};
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    const int side = seat ^ first_side;
    conduct_[side].add(conduct[seat]);
    listed.scores[side] = game.record.scores[seat];
    listed.results[side] = game.record.results[seat];
    if (const auto& fault = game.record.faults[seat]) listed.forfeits[side] = fault->verdict;
  }
  if (games_.size() < most_listed) games_.push_back(listed);
}

void PageMatch::hide_order_of_names() {
  const auto games = std::exchange(games_, {});
  for (std::size_t index = 0; index + 1 < games.size(); ++index) {
    const auto& one = games[index];
    const auto& next = games[index + 1];
    if (!in_one_round(one, next) || one.first_side == next.first_side) continue;
    games_.push_back(one.first_side == 0 ? one : next);
    games_.push_back(one.first_side == 0 ? next : one);
    ++index;
  }
}

Json PageMatch::json(std::set<sim::Move>& named) const {
  std::string outcomes;
  auto scores = Json::array();
  auto forfeits = Json::array();
  auto rounds = Json::array();
  for (std::size_t index = 0; index < games_.size(); ++index) {
    const auto& game = games_[index];
    outcomes += outcome_letter(game);
    if (index == 0 || !in_one_round(game, games_[index - 1])) {
      rounds.push_back(Json::array({index, game.place.stage, game.place.round}));
    }
    for (const int side : {0, 1}) {
      scores.push_back(game.scores[side]);
      if (game.forfeits[side])
        forfeits.push_back(Json::array({index, side, name_of(*game.forfeits[side])}));
    }
  }
  return Json::array({Json::array({lines_[0], lines_[1]}),
                      Json::array({conduct_[0].json(named), conduct_[1].json(named)}), outcomes,
                      std::move(scores), std::move(forfeits), std::move(rounds), Json::array()});
}

}  // namespace arena::views
