#include "engine/runner/match_scorer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/words.hpp"
#include "engine/contest/mean_scores.hpp"
#include "engine/contest/ratings.hpp"

namespace arena::runner {
namespace {

constexpr std::size_t max_logged_text = 8 * mebibyte;

sim::Fault in_game(sim::Fault fault, std::int64_t number) {
  // A fault that was read from a results file has no separate `when`.
  if (fault.when.empty()) {
    fault.notes.push_back(fmt::format("That was game {}.", grouped(number)));
  } else {
    fault.when += fmt::format(" of game {}", grouped(number));
  }
  return fault;
}

}  // namespace

MatchScorer::MatchScorer(const referee::Terms& terms, MatchResult blank,
                         const contest::Match& match)
    : terms_(terms),
      result_(std::move(blank)),
      match_(match),
      digest_(terms.rules.identity()),
      evidence_(terms.contestants.size(), {{{0, 1}, {}}, terms.rules.shape().chance_count > 0}),
      test_(result_.conclusion.value_or(Conclusion()).margin) {
  const auto& sides = result_.sides;
  for (const auto entrant : match.entrants) {
    side_indices_[entrant] =
        std::ranges::find(sides, terms.contestants[entrant].name, &MatchSide::name) - sides.begin();
  }
}

void MatchScorer::add(referee::PlayedGame game) {
  if (is_sure()) return;
  game.record.moves = {};
  const auto number = game.slot.number;
  waiting_.emplace(number, std::move(game));
  while (!is_over()) {
    const auto next = waiting_.extract(match_.number_of(static_cast<std::uint32_t>(result_.games)));
    if (!next) break;
    count(next.mapped());
  }
}

void MatchScorer::add_unfinished(const referee::PlayedGame& game) {
  count_moves(game);
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    side_of(game.slot.entrant_at(seat)).tally.score += game.record.scores[seat];
  }
}

void MatchScorer::count_moves(const referee::PlayedGame& game) {
  digest_.add(terms_.identity(game.slot), game.record.hash());
  if (!game.record.rounds) return;
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    auto& rounds = side_of(game.slot.entrant_at(seat)).rounds;
    (rounds ? *rounds : rounds.emplace()).add((*game.record.rounds)[seat]);
  }
}

void MatchScorer::count(const referee::PlayedGame& game) {
  ++result_.games;
  const auto& record = game.record;
  count_moves(game);
  evidence_.add(game.slot, record);
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    auto& side = side_of(game.slot.entrant_at(seat));
    const auto& profile = terms_.contestants[game.slot.entrant_at(seat)].profile;
    side.may_be_timed |= profile ? profile->is_timed() : !record.readings[seat].empty();
    if (record.faults[seat] && !side.first_forfeit) {
      side.first_forfeit = in_game(*record.faults[seat], result_.games);
    }
  }
  if (record.journal) log(game);
  if (result_.conclusion) update_conclusion(game);
}

void MatchScorer::update_conclusion(const referee::PlayedGame& game) {
  using Decision = contest::SequentialTest::Decision;
  wins_in_deal_ += contest::wins_of_first(game.slot, game.record);
  if (result_.games % 2 == 1) return;
  test_.add(std::exchange(wins_in_deal_, 0) / 2);
  auto& conclusion = *result_.conclusion;
  if (result_.games >= contest::min_games_to_be_sure && evidence_.pairs()[0].only_repeats()) {
    conclusion.kind = Conclusion::Kind::repeats;
  } else if (test_.decision() == Decision::level) {
    conclusion.kind = Conclusion::Kind::level;
  } else if (test_.decision() != Decision::open) {
    conclusion.kind = Conclusion::Kind::stronger;
    conclusion.stronger = side_of(test_.decision() == Decision::first ? 0 : 1).name;
  }
}

void MatchScorer::log(const referee::PlayedGame& game) {
  if (logged_entries_ >= sim::Journal::max_entries || logged_text_ >= max_logged_text) return;
  logged_entries_ += game.record.journal->entries().size() + 1;
  logged_text_ += game.record.journal->printed_size();
  const auto name_of_entrant = [&](contest::EntrantId entrant) { return side_of(entrant).name; };
  result_.log.push_back({result_.games, game.slot.by_seat(name_of_entrant), game.record});
}

MatchResult MatchScorer::finish() {
  result_.digest = digest_.finish();
  if (result_.games == 0) return std::move(result_);
  const auto& pair = evidence_.pairs().at(0);
  const contest::MeanScores scores(evidence_);
  for (const auto entrant : match_.entrants) {
    side_of(entrant).tally.add(pair.tally_of(entrant));
    side_of(entrant).mean_score = scores.of(entrant);
  }
  const auto [first, second] = side_indices_[0] == 0 ? contest::Pair{0, 1} : contest::Pair{1, 0};
  result_.share = share_of_entrant(evidence_, first);
  const contest::Ratings ratings(evidence_);
  result_.elo_lead = ratings.elo(first) - ratings.elo(second);
  result_.elo_lead_error = ratings.error_of_difference(0, 1);
  result_.first_seat = first_seats_share(evidence_);
  result_.only_repeats = pair.only_repeats();
  return std::move(result_);
}

}  // namespace arena::runner
