#include "run/match.hpp"

#include <algorithm>
#include <map>

#include "base/words.hpp"
#include "contest/digest.hpp"

namespace arena::run {
namespace {

// Below this, finding out whether the bots can share a worker costs more than it saves.
constexpr std::int64_t fewest_games_worth_sharing = 16;

constexpr std::size_t most_logged_text = 8 * mebibyte;

// Counts games in the order of their numbers, whatever order they end in.
class Scorer {
 public:
  Scorer(const referee::Terms& terms, MatchResult& result)
      : terms_(terms), result_(result), digest_(terms.rules.identity()) {
    for (const int index : {0, 1}) result.sides[index] = {terms.contestants[index].name};
  }

  void add(std::vector<referee::PlayedGame> heat) {
    for (auto& game : heat) waiting_.emplace(game.slot.number, std::move(game));
    while (const auto next = waiting_.extract(counted_)) count(next.mapped());
  }

  void finish() { result_.digest = digest_.finish(); }

 private:
  void count(const referee::PlayedGame& game) {
    ++counted_;
    const auto& record = game.record;
    digest_.add(terms_.identity(game.slot), record.hash);
    for (int seat = 0; seat < sim::seat_count; ++seat) {
      auto& side = result_.sides[game.slot.entrant_at(seat)];
      side.tally.add(record.results[seat], record.scores[seat], record.faults[seat].has_value());
      if (record.faults[seat] && !side.first_forfeit) {
        side.first_forfeit = record.faults[seat];
        side.first_forfeit->when += " of game " + grouped(counted_);
      }
      if (record.rounds)
        (side.rounds ? *side.rounds : side.rounds.emplace()).add((*record.rounds)[seat]);
    }
    if (record.journal) log(game);
  }

  void log(const referee::PlayedGame& game) {
    if (logged_entries_ >= sim::Journal::most_entries || logged_text_ >= most_logged_text) return;
    logged_entries_ += game.record.journal->entries().size() + 1;
    logged_text_ += game.record.journal->printed_size();
    const auto name_at = [&](int seat) { return result_.sides[game.slot.entrant_at(seat)].name; };
    result_.log.push_back({counted_, {name_at(0), name_at(1)}, game.record});
  }

  const referee::Terms& terms_;
  MatchResult& result_;
  contest::Digest digest_;
  std::map<std::uint32_t, referee::PlayedGame> waiting_;
  std::uint32_t counted_ = 0;
  std::size_t logged_entries_ = 0;
  std::size_t logged_text_ = 0;
};

}  // namespace

std::variant<MatchResult, CheckResult> play_match(const Plan& plan, const Venue& venue,
                                                  const Progress& progress) {
  MatchResult result{venue.catalogue.load_rules(plan.game.value(), plan.game_settings),
                     plan.seed ? *plan.seed : contest::draw_seed(), plan.games};
  const auto& rules = *result.rules;
  const admission::TrialTerms trial{rules, plan.limits};
  auto candidates = admission::load_entries(venue.jail, named_entries(plan, venue.catalogue), trial,
                                            venue.pace.jobs);
  if (candidates.at(0).fault || candidates.at(1).fault) return CheckResult{plan.limits, candidates};
  // A bot without a passed check plays solo, which is also the only way to time each move.
  if (plan.games >= fewest_games_worth_sharing && venue.pace.lanes > 1 && !plan.log) {
    check_loaded(candidates, plan, trial, venue, progress);
  }

  std::array contestants = {candidates[0].contestant, candidates[1].contestant};
  const auto slots = contest::round_robin({contestants[0].name, contestants[1].name}, plan.games);
  const referee::Terms terms{rules,
                             {result.seed, rules.identity()},
                             plan.limits,
                             {.rounds = true, .journal = plan.log},
                             contestants};
  for (;;) {
    Scorer scorer(terms, result);
    const auto caught = referee::play_games(
        venue.jail, terms, slots, venue.pace, [&](auto heat) { scorer.add(std::move(heat)); },
        [&](double done) { progress("Playing", done, static_cast<double>(plan.games)); });
    if (!caught) {
      scorer.finish();
      return result;
    }
    contestants[*caught].appetite->sharing = referee::Sharing::unsafe;
  }
}

}  // namespace arena::run
