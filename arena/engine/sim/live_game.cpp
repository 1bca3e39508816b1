#include "engine/sim/live_game.hpp"

#include <fmt/core.h>

#include "base/words.hpp"
#include "engine/sim/illegal_move.hpp"

namespace arena::sim {
namespace {

std::string moment_of(const LiveGame& game, int seat) {
  const auto moves = game.moves_asked(seat);
  if (game.ending) return "after the last move";
  if (moves == 0) return "before its first move";
  return fmt::format("{} move {}", game.is_asked(seat) ? "at" : "after", grouped(moves));
}

void note_last_moves(const LiveGame& game, int seat) {
  if (game.recent_moves.empty()) return;
  const auto& names = game.position.rules().move_names();
  auto& notes = game.record->faults[seat]->notes;
  notes.insert(notes.begin(), fmt::format("Its last moves: {}. Its opponent's: {}.",
                                          game.recent_moves.text(seat, names),
                                          game.recent_moves.text(opponent_of(seat), names)));
}

void write_journal(const Channel::Place& place, const Reply& reply) {
  const auto [game, seat] = place;
  if (game == nullptr || !game->record->journal) return;
  const bool moved = !reply.fault && !reply.moves.empty();
  game->record->journal->add({seat, game->moves_asked(seat), game->is_asked(seat),
                              moved ? std::optional(reply.moves[0]) : std::nullopt, reply.cpu_time},
                             reply.printed);
}

}  // namespace

void Channel::take(const Reply& reply) {
  write_journal(lanes.front(), reply);
  moves = reply.moves;
  if (!reply.fault) return;
  failed = true;
  for (const auto& [game, seat] : lanes) {
    if (game != nullptr && !game->record->faults[seat]) game->blame(seat, *reply.fault);
  }
}

LiveGame::LiveGame(const plugin::Rules& rules, const Fixture& fixture, Recording recording,
                   GameRecord& its_record)
    : position(rules),
      log(recording.moves),
      observer(fixture.observer),
      record(&its_record),
      chance(fixture.chance) {
  if (recording.journal) record->journal.emplace();
}

void LiveGame::blame(int seat, Fault fault) {
  fault.when = moment_of(*this, seat);
  record->faults[seat] = std::move(fault);
  offenders |= ARENA_SEAT(seat);
  is_routine = false;
}

void LiveGame::blame_illegal_move(int seat, Move chosen) {
  auto fault = illegal_move(position.rules(), position.legal(seat), chosen);
  fault.lane = sides[seat].lane;
  blame(seat, std::move(fault));
}

bool LiveGame::is_forfeited() {
  if (observer != nullptr && offenders == 0) {
    if (const auto* faults = observer->faults_after(position.turns())) {
      record->faults = *faults;
      offenders = record->offenders();
    }
  }
  return offenders != 0;
}

void LiveGame::score() const {
  record->scores = offenders == 0 ? position.scores() : position.forfeit_scores(offenders);
  for (int seat = 0; seat < seat_count; ++seat) {
    if (offenders != 0) {
      record->results[seat] = record->faults[seat] ? Result::loss : Result::win;
    } else {
      record->results[seat] = result_of(record->scores, seat);
    }
  }
}

void LiveGame::settle() {
  score();
  auto closed = log.close();
  record->moves = std::move(closed.bytes);
  record->moves_hash = closed.hash;
  record->turns = position.turns();
  if (rounds != nullptr) record->rounds = rounds->close();
  for (int seat = 0; seat < seat_count; ++seat) {
    if (record->faults[seat]) note_last_moves(*this, seat);
    sides[seat].channel->lanes[sides[seat].lane].game = nullptr;
  }
}

}  // namespace arena::sim
