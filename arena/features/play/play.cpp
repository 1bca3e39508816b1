#include "features/play/play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"

namespace arena::play {
namespace {

using admission::Candidate;

// Returns an opponent for each of the other seats.
std::vector<admission::PluginName> opponents_in(const PlayPlan& plan, const plugin::Rules& rules) {
  const std::size_t others = rules.seats() - 1;
  if (plan.seat >= rules.seats())
    throw InputError("--seat",
                     fmt::format("the game has {} seats. Choose one of them.", rules.seats()));
  if (plan.against.size() == others) return plan.against;
  if (plan.against.size() == 1 || others == 1) return {others, plan.against.back()};
  throw InputError(
      "--against",
      fmt::format("the game has {} other seats. Give it once, or {} times.", others, others));
}

// `bots` are those of the opponents that are not people.
std::vector<SideTotals> named_sides(std::span<const admission::PluginName> opponents,
                                    std::span<const Candidate> bots) {
  const bool is_alone = opponents.size() == bots.size();
  std::vector<SideTotals> sides = {{is_alone ? "you" : "player 1", true}};
  const auto* bot = bots.data();
  for (const auto& opponent : opponents) {
    auto name =
        is_person(opponent) ? fmt::format("player {}", sides.size() + 1) : bot++->entry.name;
    while (std::ranges::count(sides, name, &SideTotals::name) > 0) name += "#2";
    sides.push_back({name, is_person(opponent)});
  }
  return sides;
}

// Adds the bots' libraries to the header. A house bot's is left out: a release may improve it, and
// old saves must still open.
std::vector<Opponent> opponents_by_side(const std::vector<SideTotals>& sides,
                                        std::span<const Candidate> bots, const SaveFile& save,
                                        SaveFile::Header& header) {
  std::vector<Opponent> opponents(sides.size());
  const auto* next = bots.data();
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (sides[side].is_person) continue;
    const auto& bot = *next++;
    opponents[side].bot = &bot.contestant.program;
    if (bot.entry.house) continue;
    const auto key = key_for_opponent("library", side - 1);
    header[key] = hex(bot.content());
    opponents[side].is_rebuilt = save.header().contains(key) && save.value_of(key) != header[key];
  }
  return opponents;
}

// The contestants are in the order of their seats in the first game.
int side_of(contest::EntrantId entrant, const PlayPlan& plan, int seats) {
  return (static_cast<int>(entrant) + seats - plan.seat) % seats;
}

PlayResult play_games(Session& session, const PlayPlan& plan, Screen screen,
                      runner::MatchScorer& scorer) {
  const int seats = screen.rules().seats();
  PlayResult result{{}, true, session.save.path()};
  bool has_new_moves = false;
  for (std::uint32_t number = 0; number < screen.games; ++number) {
    const contest::Slot slot{scorer.match().entrants, number};
    screen.begin_game(number,
                      slot.by_seat([&](auto entrant) { return side_of(entrant, plan, seats); }));
    auto outcome = play_person_game(session, slot, screen);
    screen = std::move(outcome.screen);
    has_new_moves |= outcome.has_new_moves;
    result.is_finished = outcome.is_finished;
    if (!outcome.is_finished) {
      scorer.add_unfinished({slot, outcome.record});
      break;
    }
    const auto& record = outcome.record;
    for (int seat = 0; seat < seats && !screen.rules().counts_rounds(); ++seat) {
      screen.sides[screen.side_in(seat)].add_result(record.results[seat]);
    }
    if (has_new_moves || number + 1 == screen.games) session.terminal.show_end(screen, record);
    for (int seat = 0; seat < seats; ++seat) {
      screen.sides[screen.side_in(seat)].earlier_score += record.scores[seat];
    }
    scorer.add({slot, record});
  }
  result.match = scorer.finish();
  result.match.warnings = session.warnings;
  return result;
}

}  // namespace

std::variant<PlayResult, runner::CheckResult> play_people(const PlayPlan& plan, SaveFile& save,
                                                          const runner::Machine& machine,
                                                          Terminal& terminal) {
  const std::shared_ptr rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  const auto opponents = opponents_in(plan, *rules);
  std::vector<admission::Entry> entries;
  for (const auto& opponent : opponents) {
    if (!is_person(opponent)) entries.push_back(entry_for(machine.catalogue, opponent));
  }
  admission::number_equal_names(entries);
  const auto seed = plan.seed ? *plan.seed : contest::draw_seed();
  auto header = header_of(plan, *rules, seed, machine.catalogue);
  require_same_play(save, header);

  const auto candidates = runner::load_bots(entries, plan, {*rules, plan.limits}, machine);
  if (std::ranges::any_of(candidates, [](const auto& bot) { return bot.fault.has_value(); }))
    return runner::CheckResult{plan.limits, candidates};
  const Screen screen{sim::Position(*rules), named_sides(opponents, candidates),
                      plan.tournament.games};
  auto by_side = opponents_by_side(screen.sides, candidates, save, header);
  save.set_header(header);

  std::vector<referee::Contestant> contestants(rules->seats());
  contest::Match match{{}, 0, contest::max_games};
  runner::MatchResult blank{rules, seed};
  for (contest::EntrantId entrant = 0; entrant < contestants.size(); ++entrant) {
    contestants[entrant].name = screen.sides[side_of(entrant, plan, rules->seats())].name;
    match.entrants.push_back(entrant);
    blank.sides.push_back({screen.sides[entrant].name});
  }
  contest::Seed dice(seed, rules->identity());
  // A person would remember the secrets of a deal that came again.
  if (rules->has(ARENA_SECRETS)) dice.never_repeat_deals();
  const referee::Terms terms{*rules, dice, plan.limits, {.rounds = true}, contestants};
  runner::MatchScorer scorer(terms, blank, match);

  jail::Launcher launcher(machine.jail);
  Session session{terms, launcher, std::move(by_side), plan.log, save, terminal};
  auto result = play_games(session, plan, screen, scorer);
  const auto game = machine.catalogue.locate(admission::Kind::game, plan.game.value());
  if (!game.shipped) result.own_game = game.path;
  return result;
}

}  // namespace arena::play
