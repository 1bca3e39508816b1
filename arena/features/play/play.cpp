#include "features/play/play.hpp"

namespace arena::play {
namespace {

std::vector<SideTotals> named_sides(const admission::Candidate* bot) {
  if (bot == nullptr) return {{"player 1"}, {"player 2"}};
  return {{"you"}, {bot->entry.name == "you" ? "you#2" : bot->entry.name}};
}

PlayResult play_games(Session& session, const PlayPlan& plan, Screen screen,
                      runner::MatchScorer& scorer) {
  PlayResult result{{}, true, session.save.path()};
  bool has_new_moves = false;
  for (std::uint32_t number = 0; number < screen.games; ++number) {
    const auto slot = contest::slots_of({{0, 1}, number, number + 1}).front();
    screen.begin_game(number, slot.seat_of(plan.seat));
    auto outcome = play_person_game(session, slot, screen);
    screen = std::move(outcome.screen);
    has_new_moves |= outcome.has_new_moves;
    result.is_finished = outcome.is_finished;
    if (!outcome.is_finished) {
      scorer.add_unfinished({slot, outcome.record});
      break;
    }
    const auto& record = outcome.record;
    for (int seat = 0; seat < sim::seat_count && !screen.rules().has(ARENA_ROUNDS); ++seat) {
      screen.sides[screen.side_in(seat)].add_result(record.results[seat]);
    }
    if (has_new_moves || number + 1 == screen.games) session.terminal.show_end(screen, record);
    for (int seat = 0; seat < sim::seat_count; ++seat) {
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
  std::vector<admission::Entry> entries;
  if (!plan.is_for_two_people()) entries = {entry_for(machine.catalogue, plan.against.value())};
  const auto seed = plan.seed ? *plan.seed : contest::draw_seed();
  auto header = header_of(plan, *rules, seed, machine.catalogue);
  require_same_play(save, header);

  const auto candidates = runner::load_bots(entries, plan, {*rules, plan.limits}, machine);
  const auto* bot = candidates.empty() ? nullptr : &candidates.front();
  if (bot != nullptr && bot->fault) return runner::CheckResult{plan.limits, candidates};
  // A house bot's library is not compared. A release may improve it, and old saves must still open.
  bool is_rebuilt = false;
  if (bot != nullptr && !bot->entry.house) {
    header["library"] = hex(bot->content());
    const auto saved = save.header().find("library");
    is_rebuilt = saved != save.header().end() && saved->second != header["library"];
  }
  save.set_header(header);

  Screen screen{sim::Position(*rules), named_sides(bot), bot == nullptr, plan.tournament.games};
  // The contestants are in the order of their seats in the first game.
  screen.begin_game(0, plan.seat);
  sim::BySeat<referee::Contestant> contestants{};
  runner::MatchResult blank{rules, seed};
  for (int side = 0; side < sim::seat_count; ++side) {
    contestants[screen.seat_of(side)].name = blank.sides[side].name = screen.sides[side].name;
  }
  const referee::Terms terms{
      *rules, {seed, rules->identity()}, plan.limits, {.rounds = true}, contestants};
  runner::MatchScorer scorer(terms, blank);

  jail::Launcher launcher(machine.jail);
  const auto* program = bot != nullptr ? &bot->contestant.program : nullptr;
  Session session{terms, launcher, program, is_rebuilt, plan.log, save, terminal};
  auto result = play_games(session, plan, screen, scorer);
  const auto game = machine.catalogue.locate(admission::Kind::game, plan.game.value());
  if (!game.shipped) result.own_game = game.path;
  return result;
}

}  // namespace arena::play
