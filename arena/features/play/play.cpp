#include "features/play/play.hpp"

#include "base/error.hpp"
#include "base/unicode.hpp"

namespace arena::play {
namespace {

BySide<std::string> names_of_sides(const admission::Candidate* bot) {
  if (bot == nullptr) return {"player 1", "player 2"};
  return {"you", bot->entry.name == "you" ? "you#2" : bot->entry.name};
}

PlayResult play_games(const Sitting& sitting, const PlayPlan& plan, Scene scene,
                      runner::MatchScorer& scorer) {
  PlayResult result{{}, true, sitting.save.path()};
  bool has_new_moves = false;
  for (std::uint32_t number = 0; number < scene.games; ++number) {
    const auto slot = contest::slots_of({{0, 1}, number, number + 1}).front();
    scene.begin_game(number, static_cast<int>(slot.entrant_at(0)) ^ plan.seat);
    auto outcome = play_seated_game(sitting, slot, scene);
    scene = std::move(outcome.scene);
    has_new_moves |= outcome.has_new_moves;
    result.is_finished = outcome.is_finished;
    if (!outcome.is_finished) {
      scorer.add_unfinished({slot, outcome.record});
      break;
    }
    if (!scene.rules().has(ARENA_ROUNDS)) scene.form.add(outcome.record.results[scene.seat_of(0)]);
    if (has_new_moves || number + 1 == scene.games) {
      sitting.room.show_end(scene, outcome.record);
    }
    for (const int side : {0, 1}) {
      scene.earlier_scores[side] += outcome.record.scores[scene.seat_of(side)];
    }
    scorer.add({slot, outcome.record});
  }
  result.match = scorer.finish();
  return result;
}

std::vector<admission::Candidate> load_opponents(const std::vector<admission::Entry>& entries,
                                                 const runner::Plan& plan,
                                                 const runner::Machine& machine) {
  const auto rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  return runner::load_bots(entries, plan, {*rules, plan.limits}, machine);
}

}  // namespace

std::variant<PlayResult, runner::CheckResult> play_people(const PlayPlan& plan, SaveFile& save,
                                                          const runner::Machine& machine,
                                                          Room& room) {
  const std::shared_ptr rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  std::vector<admission::Entry> entries;
  if (!plan.is_for_two_people()) entries = {entry_for(machine.catalogue, plan.against.value())};
  const auto seed = plan.seed ? *plan.seed : contest::draw_seed();
  auto heading = heading_of(plan, *rules, seed, machine.catalogue);
  require_same_play(save, heading);

  const auto candidates = runner::load_bots(entries, plan, {*rules, plan.limits}, machine);
  const auto* bot = candidates.empty() ? nullptr : &candidates.front();
  if (bot != nullptr && bot->fault) return runner::CheckResult{plan.limits, candidates};
  // A house bot may be improved by a release, and what was saved must still open.
  bool is_rebuilt = false;
  if (bot != nullptr && !bot->entry.house) {
    heading["library"] = hex(bot->content());
    const auto saved = save.heading().find("library");
    is_rebuilt = saved != save.heading().end() && saved->second != heading["library"];
  }
  save.set_heading(heading);

  const auto names = names_of_sides(bot);
  // In the order of their seats in the first game.
  const std::array<referee::Contestant, 2> contestants = {
      {{names[plan.seat], {}, {}}, {names[1 - plan.seat], {}, {}}}};
  const referee::Terms terms{
      *rules, {seed, rules->identity()}, plan.limits, {.rounds = true}, contestants};
  runner::MatchResult blank{rules, seed};
  blank.sides = {{{names[0]}, {names[1]}}};
  runner::MatchScorer scorer(terms, blank);

  std::vector<std::string> warnings;
  const auto on_other_move = [&](const std::string& difference, Scene& scene) {
    if (is_rebuilt) {
      save.refuse(in_quotes(names[1]) + " has changed since this was saved: " + difference +
                  ". Put the earlier library back, or name another file.");
    }
    if (!warnings.empty()) return;
    warnings.push_back(in_quotes(names[1]) + " does not repeat itself: " + difference +
                       ". The saved moves stand, and it is shown them.");
    scene.notice = warnings.back();
  };
  jail::Launcher launcher(machine.jail);
  const auto* program = bot != nullptr ? &bot->contestant.program : nullptr;
  auto result =
      play_games({terms, launcher, program, plan.log, save, room, on_other_move}, plan,
                 {sim::Position(*rules), names, bot == nullptr, plan.tournament.games}, scorer);
  result.match.warnings = warnings;
  const auto game = machine.catalogue.locate(admission::Kind::game, plan.game.value());
  if (!game.shipped) result.own_game = game.path;
  return result;
}

std::vector<std::string> house_opponents(const runner::Plan& plan, const runner::Machine& machine) {
  std::vector<admission::Entry> entries;
  for (const auto& name : machine.catalogue.names(admission::Kind::bot)) {
    entries.push_back(entry_for(machine.catalogue, {name, ""}));
  }
  std::vector<std::string> names;
  for (const auto& candidate : load_opponents(entries, plan, machine)) {
    if (!candidate.fault) names.push_back(candidate.entry.name);
  }
  return names;
}

void require_opponent(const admission::Mention& bot, const runner::Plan& plan,
                      const runner::Machine& machine) {
  const auto candidate = load_opponents({entry_for(machine.catalogue, bot)}, plan, machine).front();
  if (candidate.fault)
    throw InputError(in_quotes(candidate.entry.name), candidate.fault->account());
}

}  // namespace arena::play
