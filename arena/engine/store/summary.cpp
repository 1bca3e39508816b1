#include "engine/store/summary.hpp"

#include <algorithm>

#include "engine/contest/digest.hpp"
#include "engine/contest/tournament.hpp"

namespace arena::store {
namespace {

using contest::EntrantId;

std::vector<contest::StageResult> read_stages(const Results& results, const contest::Field& field,
                                              bool with_moves, const GameVisitor& visit,
                                              const RoundVisitor& before_round,
                                              const MatchFilter& shown = {}) {
  std::int64_t games = 0;
  const auto read_round = [&](const contest::Round& round, const contest::GameCounter& count) {
    if (before_round) before_round(round);
    for (const auto& match : round.matches) {
      if (shown && !shown(round, match)) continue;
      results.for_each_game(match, with_moves, [&](StoredGame& game) {
        count(game.slot, game.record);
        if (visit) visit({++games, round.stage + 1, round.number + 1}, game);
      });
    }
  };
  const auto& setup = results.setup();
  // A shard stops after the first stage, because it cannot know who goes on to the second.
  const auto stages = std::span(setup.stages).first(setup.shard ? 1 : setup.stages.size());
  return run_tournament(stages, field, setup.game.ranking, read_round);
}

// Holds the evidence of all games, and separately that of each stage that is ranked by total score.
class ContestEvidence {
 public:
  ContestEvidence(const Setup& setup, const contest::Field& field)
      : setup_(setup),
        field_(field),
        luck_model_(field, setup.game.has_chance),
        all_(setup.field.size(), luck_model_) {}

  void add(int stage, const StoredGame& game) {
    all_.add(game.slot, game.record);
    if (setup_.stages.size() == 1 || !ranks_by_totals(stage)) return;
    of_stage(stage).add(game.slot, game.record);
  }

  const contest::Evidence& all() const { return all_; }

  std::vector<contest::StageMeasure> stage_measures(std::span<const contest::StageResult> stages) {
    std::vector<contest::StageMeasure> found;
    for (const auto& stage : stages) {
      const auto index = found.size();
      found.push_back({stage.places, nullptr, field_.chosen.empty() ? nullptr : &field_});
      if (!ranks_by_totals(index)) continue;
      found.back().scores = setup_.stages.size() == 1 ? &all_ : &of_stage(index);
    }
    return found;
  }

 private:
  contest::Evidence& of_stage(std::size_t stage) {
    return by_stage_.try_emplace(stage, all_.entrants(), luck_model_).first->second;
  }

  bool ranks_by_totals(std::size_t stage) const {
    return setup_.game.ranking == contest::Ranking::by_score &&
           !pairs_by_results(setup_.stages[stage].format);
  }

  const Setup& setup_;
  const contest::Field& field_;
  contest::LuckModel luck_model_;
  contest::Evidence all_;
  std::map<std::size_t, contest::Evidence> by_stage_;
};

void add_standings(Summary& summary, ContestEvidence& evidence) {
  const auto& field = summary.setup.field;
  std::vector<bool> listed;
  for (const auto& entrant : field) {
    listed.push_back(!entrant.withdrawn);
    if (!entrant.nondeterminism) continue;
    summary.nondeterministic.push_back(
        finding_of(entrant.name, {sim::Verdict::nondeterministic, *entrant.nondeterminism}));
  }
  auto places = final_places(summary.stages, listed);
  for (auto& stage : summary.stages) stage.places = contest::final_places({&stage, 1}, listed);
  const auto stage_measures = evidence.stage_measures(summary.stages);
  summary.rates_scores =
      std::ranges::count(stage_measures, nullptr, &contest::StageMeasure::scores) == 0;
  const contest::Comparison comparison(evidence.all(), stage_measures);
  if (!summary.setup.chosen.empty()) {
    rank_by_rating(places, comparison);
    summary.stages[0].places = places;
  }
  const auto certainties = assess(places, evidence.all(), comparison);
  for (std::size_t index = 0; index < places.size(); ++index) {
    summary.standings.push_back(
        {places[index], certainties[index], field[places[index].entrant].name});
  }
}

void add_leaders(Summary& summary, const contest::Evidence& evidence) {
  const auto leaders =
      std::span(summary.standings).first(std::min(summary.standings.size(), max_in_cross_table));
  for (const auto& one : leaders) {
    if (const auto twins = evidence.twins().find(one.entrant); twins != evidence.twins().end())
      summary.leaders[{one.entrant, one.entrant}] = twins->second.tally(0);
    for (const auto& other : leaders) {
      if (const auto* meeting = evidence.of(contest::pair_of(one.entrant, other.entrant))) {
        summary.leaders[{one.entrant, other.entrant}] = meeting->tally_of(one.entrant);
      }
    }
  }
}

}  // namespace

bool for_each_game(const Results& results, bool with_moves, const GameVisitor& visit,
                   const RoundVisitor& before_round) {
  return read_stages(results, results.setup().seeded_field(), with_moves, visit, before_round)
      .back()
      .finished;
}

Summary summarise(const Results& results, const RoundVisitor& before_round,
                  const MatchFilter& shown) {
  Summary summary{results.setup()};
  const auto& field = summary.setup.field;
  contest::Digest digest(summary.setup.game.identity);
  const auto drawn = summary.setup.seeded_field();
  ContestEvidence evidence(summary.setup, drawn);
  std::map<EntrantId, Finding> first_forfeits;
  contest::Round last_round;
  const auto note_round = [&](const contest::Round& round) {
    if (before_round) before_round(round);
    last_round = round;
  };
  const auto add_game = [&](const GamePlace& place, const StoredGame& game) {
    const auto& slot = game.slot;
    ++summary.games;
    summary.timeouts += game.record.has_timeout() ? 1 : 0;
    digest.add(summary.setup.identity(slot), game.record.hash());
    evidence.add(place.stage - 1, game);
    for (int seat = 0; seat < slot.seats(); ++seat) {
      const auto entrant = slot.entrant_at(seat);
      if (!game.record.faults[seat] || !slot.is_scored(seat) || first_forfeits.contains(entrant))
        continue;
      first_forfeits[entrant] = finding_of(field[entrant].name, *game.record.faults[seat]);
    }
  };
  summary.stages = read_stages(results, drawn, false, add_game, note_round, shown);
  if (!summary.stages.back().finished)
    summary.missing = std::ssize(results.missing_games(last_round));
  summary.digest = digest.finish();
  for (const auto& [entrant, forfeit] : first_forfeits) summary.first_forfeits.push_back(forfeit);
  summary.first_seat = first_seats_share(evidence.all());
  summary.pairs = std::ssize(evidence.all().pairs());
  summary.repeating_pairs =
      std::ranges::count_if(evidence.all().pairs(), &contest::PairEvidence::only_repeats);
  add_standings(summary, evidence);
  add_leaders(summary, evidence.all());
  return summary;
}

bool is_field_closed(const Results& results) {
  if (results.setup().closed) return true;
  const auto& stages = results.setup().stages;
  if (std::ranges::none_of(stages, contest::pairs_by_results, &contest::Stage::format))
    return false;
  bool closed = false;
  for_each_game(results, false, [&](const GamePlace& place, const StoredGame& /*game*/) {
    closed = closed || pairs_by_results(stages[place.stage - 1].format);
  });
  return closed;
}

}  // namespace arena::store
