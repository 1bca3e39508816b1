#include "features/server/show_script.hpp"

#include <algorithm>
#include <cmath>

#include "engine/runner/record.hpp"
#include "views/pages/board.hpp"
#include "views/pages/replay.hpp"

namespace arena::server {
namespace {

using contest::EntrantId;
using contest::Pairing;

// A round of a knockout is shown whole if it has at most this many matches. Of any other round,
// only the matches of the best entrants are shown, and the rest are listed.
constexpr std::size_t max_matches_of_whole_round = 8;
constexpr std::size_t matches_of_large_knockout_round = 4;
constexpr std::size_t matches_of_other_round = 2;

// A match, or in a knockout or a Swiss all the matches that decide one pairing.
struct Tie {
  Pairing pairing;
  std::vector<contest::Match> matches{};
};

std::vector<Tie> ties_of(const std::vector<Pairing>& pairings,
                         std::span<const contest::Match> matches) {
  std::vector<Tie> ties;
  std::map<EntrantId, std::size_t> tie_of;
  for (const auto& pairing : pairings) {
    for (const auto& side : pairing.sides) tie_of[side.entrant] = ties.size();
    ties.push_back({pairing});
  }
  for (const auto& match : matches) ties[tie_of.at(match.entrants[0])].matches.push_back(match);
  return ties;
}

// The sides of these ties have no results yet.
std::vector<Tie> ties_of(std::span<const contest::Match> matches) {
  std::vector<Tie> ties;
  for (const auto& match : matches) {
    auto& sides = ties.emplace_back(Tie{{}, {match}}).pairing.sides;
    for (const auto entrant : std::set(match.entrants.begin(), match.entrants.end()))
      sides.push_back({entrant});
  }
  return ties;
}

void add_results(Pairing& pairing, std::span<const store::StoredGame> games,
                 contest::Ranking ranking) {
  for (auto& side : pairing.sides) {
    for (const auto& game : games) {
      side.tally.add(
          contest::tally_of_game(game.record, game.slot.seat_of_entrant(side.entrant).value()));
    }
  }
  const auto merit = [&](const Pairing::Side& side) { return side.tally.merit(ranking); };
  if (pairing.sides.size() > 2) std::ranges::stable_sort(pairing.sides, std::greater(), merit);
  const auto best = std::ranges::max_element(pairing.sides, {}, merit);
  if (std::ranges::count(pairing.sides, merit(*best), merit) == 1)
    pairing.winner = best - pairing.sides.begin();
}

// Keeps the ties of the best entrants, with the very best last.
void keep_best(std::vector<Tie>& ties, const store::Summary& summary, std::size_t count) {
  std::vector<std::size_t> places(summary.setup.field.size());
  for (std::size_t place = 0; place < summary.standings.size(); ++place)
    places[summary.standings[place].entrant] = place;
  std::ranges::stable_sort(ties, {}, [&](const Tie& tie) {
    double sum = 0;
    for (const auto& side : tie.pairing.sides) sum += static_cast<double>(places[side.entrant]);
    return sum / static_cast<double>(tie.pairing.sides.size());
  });
  ties.resize(std::min(ties.size(), count));
  std::ranges::reverse(ties);
}

ShownMatch shown_match(const runner::Replayer& replayer, const store::Results& results, Tie tie,
                       bool has_results) {
  const auto& setup = results.setup();
  const auto ranking = setup.game.ranking;
  std::vector<store::StoredGame> games;
  for (const auto& match : tie.matches)
    results.for_each_game(match, false, [&](store::StoredGame& game) { games.push_back(game); });
  auto& sides = tie.pairing.sides;
  auto by_seed = sides;
  std::ranges::stable_sort(by_seed, {}, &Pairing::Side::seed);
  if (!has_results) add_results(tie.pairing, games, ranking);
  ShownMatch shown{
      views::json_array(by_seed, [&](const auto& side) { return setup.field[side.entrant].name; }),
      views::tie_json(setup, tie.pairing)};

  const auto merit = [&](const Pairing::Side& side) { return side.tally.merit(ranking); };
  const auto& leader = sides[tie.pairing.winner.value_or(0)];
  const bool is_level = std::ranges::count(sides, merit(leader), merit) == std::ssize(sides);
  std::erase_if(games, [&](const auto& game) {
    return !game.has_moves || !game.slot.entrants.contains(leader.entrant);
  });
  if (games.empty()) return shown;
  auto& game = games[most_telling(games, leader.entrant, is_level, ranking)];
  runner::read_moves(results, game);
  shown.replay = shared(views::replay_json(replayer, {}, game, ARENA_EVERYONE));
  shown.steps = Json::parse(*shown.replay).at("track").at(1);
  return shown;
}

}  // namespace

std::size_t most_telling(std::span<const store::StoredGame> games, EntrantId leader, bool is_level,
                         contest::Ranking ranking) {
  const auto lead_in = [&](const store::StoredGame& game) {
    auto others = game.record.scores;
    const int seat = game.slot.seat_of_entrant(leader).value();
    others.erase(others.begin() + seat);
    return static_cast<double>(game.record.scores[seat] - std::ranges::max(others));
  };
  double usual_lead = 0;
  for (const auto& game : games) usual_lead += lead_in(game) / static_cast<double>(games.size());
  const auto interest = [&](const store::StoredGame& game) {
    const auto result = game.record.results[game.slot.seat_of_entrant(leader).value()];
    const bool is_by_score = ranking == contest::Ranking::by_score;
    return std::tuple(result == (is_level ? sim::Result::draw : sim::Result::win),
                      !game.record.is_forfeit(),
                      is_by_score ? -std::abs(lead_in(game) - usual_lead)
                                  : static_cast<double>(game.record.turns),
                      -std::abs(lead_in(game)));
  };
  return std::ranges::max_element(games, {}, interest) - games.begin();
}

std::vector<ShownMatch> matches_to_show(const Finals::Progress& finals, std::int64_t round) {
  const ResultsReader reader(finals.file);
  const auto& results = reader.results();
  const auto& setup = results.setup();
  RevealSchedule schedule(setup);
  std::vector<contest::Match> matches;
  const auto summary = store::summarise(results, {}, [&](const auto& played, const auto& match) {
    const auto index = schedule.round_of(played, match);
    if (index == round) matches.push_back(match);
    return index <= round;
  });

  const auto& [title, stage, number] = finals.rounds.at(round);
  const auto format = setup.stages[stage].format;
  const bool is_knockout = format == contest::Format::knockout;
  const auto& result = summary.stages.at(stage);
  auto ties =
      pairs_by_results(format)
          ? ties_of((is_knockout ? result.bracket : result.swiss_rounds).at(number), matches)
          : ties_of(matches);
  std::erase_if(ties, [&](const Tie& tie) {
    const auto is_withdrawn = [&](const auto& side) { return setup.field[side.entrant].withdrawn; };
    return tie.pairing.sides.size() < 2 || std::ranges::any_of(tie.pairing.sides, is_withdrawn);
  });
  if (!is_knockout || ties.size() > max_matches_of_whole_round)
    keep_best(ties, summary,
              is_knockout ? matches_of_large_knockout_round : matches_of_other_round);

  const runner::Replayer replayer(results, finals.rules);
  std::vector<ShownMatch> shown;
  shown.reserve(ties.size());
  for (auto& tie : ties)
    shown.push_back(shown_match(replayer, results, std::move(tie), pairs_by_results(format)));
  return shown;
}

}  // namespace arena::server
