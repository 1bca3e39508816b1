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

contest::LuckModel luck_in(const contest::Match& match, const plugin::Rules& rules) {
  const contest::Field field{
      .seeds = {match.entrants.begin(), match.entrants.end()}, .house = {}, .seats = rules.seats()};
  return {field, rules.shape().chance_count > 0};
}

}  // namespace

MatchScorer::MatchScorer(const referee::Terms& terms, MatchResult blank,
                         const contest::Match& match)
    : terms_(terms),
      result_(std::move(blank)),
      match_(match),
      side_indices_(terms.contestants.size()),
      digest_(terms.rules.identity()),
      evidence_(terms.contestants.size(), luck_in(match, terms.rules)),
      test_(result_.conclusion.value_or(Conclusion()).margin) {
  const auto& sides = result_.sides;
  for (const auto entrant : match.entrants) {
    side_indices_[entrant] =
        std::ranges::find(sides, terms.contestants[entrant].name, &MatchSide::name) - sides.begin();
    if (side_indices_[entrant] == 0) first_ = entrant;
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
  for (int seat = 0; seat < game.slot.seats(); ++seat) {
    side_of(game.slot.entrant_at(seat)).tally.score += game.record.scores[seat];
  }
}

void MatchScorer::count_moves(const referee::PlayedGame& game) {
  digest_.add(terms_.identity(game.slot), game.record.hash());
  if (!game.record.rounds) return;
  for (int seat = 0; seat < game.slot.seats(); ++seat) {
    auto& rounds = side_of(game.slot.entrant_at(seat)).rounds;
    (rounds ? *rounds : rounds.emplace()).add((*game.record.rounds)[seat]);
  }
}

void MatchScorer::count(const referee::PlayedGame& game) {
  ++result_.games;
  const auto& record = game.record;
  count_moves(game);
  evidence_.add(game.slot, record);
  for (int seat = 0; seat < game.slot.seats(); ++seat) {
    auto& side = side_of(game.slot.entrant_at(seat));
    side.tally.add(contest::tally_of_game(record, seat));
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
  // With two seats the test treats both alike. At a table, it is about the first side.
  const int seats = game.slot.seats();
  const auto tested = seats == 2 ? 0 : first_;
  const int own = game.slot.seat_of_entrant(tested).value();
  for (int other = 0; other < seats; ++other) {
    if (other != own) wins_in_deal_ += contest::wins_of_first(game.record, {own, other});
  }
  if (result_.games % seats != 0) return;
  test_.add(std::exchange(wins_in_deal_, 0) / (seats * (seats - 1)));
  auto& conclusion = *result_.conclusion;
  if (result_.games >= contest::min_games_to_be_sure && evidence_.pairs()[0].only_repeats()) {
    conclusion.kind = Conclusion::Kind::repeats;
  } else if (test_.decision() == Decision::level) {
    conclusion.kind = Conclusion::Kind::level;
  } else if (test_.decision() == Decision::second && seats > 2) {
    conclusion.kind = Conclusion::Kind::weaker;
  } else if (test_.decision() != Decision::open) {
    conclusion.kind = Conclusion::Kind::stronger;
    conclusion.stronger = side_of(test_.decision() == Decision::first ? tested : 1).name;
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
  const contest::MeanScores scores(evidence_);
  const contest::Ratings ratings(evidence_);
  for (const auto entrant : match_.entrants) {
    side_of(entrant).mean_score = scores.of(entrant);
    side_of(entrant).rating = ratings.of(entrant);
  }
  result_.share = share_of_entrant(evidence_, first_);
  // The mean of all ratings is 0.
  const double scale = match_.entrants.size() / (match_.entrants.size() - 1.0);
  result_.elo_lead = scale * ratings.elo(first_);
  result_.elo_lead_error = scale * ratings.error(first_);
  result_.first_seat = first_seats_share(evidence_);
  result_.only_repeats = evidence_.pairs().at(0).only_repeats();
  return std::move(result_);
}

}  // namespace arena::runner
