#include "engine/sim/live_game.hpp"

#include <fmt/core.h>

#include "base/words.hpp"

namespace arena::sim {
namespace {

std::string moment_of(const LiveGame& game, int seat) {
  const auto moves = game.moves_asked(seat);
  if (game.ending) return "after the last move";
  if (moves == 0) return "before its first move";
  return fmt::format("{} move {}", game.is_asked(seat) ? "at" : "after", grouped(moves));
}

// Lists the seat's latest moves, oldest first.
std::string last_moves_text(const LiveGame& game, int seat) {
  const auto& [count, ring] = game.recent_moves;
  std::vector<std::string> names;
  for (auto index = count - std::min(count, ring.size()); index < count; ++index) {
    const Move move = ring[index % ring.size()][seat];
    if (move != ARENA_NO_MOVE) names.push_back(game.position.rules().name_of(move));
    if (names.size() > RecentMoves::max_per_seat) names.erase(names.begin());
  }
  return names.empty() ? "none" : joined(names, ", ");
}

void note_last_moves(const LiveGame& game, int seat) {
  if (game.recent_moves.count == 0) return;
  auto& notes = game.record->faults[seat]->notes;
  notes.insert(notes.begin(),
               fmt::format("Its last moves: {}. Its opponent's: {}.", last_moves_text(game, seat),
                           last_moves_text(game, opponent_of(seat))));
}

void write_journal(const Channel::GameSeat& game_seat, const Reply& reply) {
  const auto [game, seat] = game_seat;
  if (game == nullptr || !game->record->journal) return;
  const bool moved = !reply.fault && !reply.moves.empty();
  game->record->journal->add({seat, game->moves_asked(seat), game->is_asked(seat),
                              moved ? std::optional(reply.moves[0]) : std::nullopt, reply.cpu_time},
                             reply.printed);
}

}  // namespace

void Channel::take(const Reply& reply) {
  write_journal(lanes.front(), reply);
  if (const auto [game, seat] = lanes.front(); game != nullptr && !reply.readings.empty())
    game->record->readings[seat] += reply.readings;
  moves = reply.moves;
  if (!reply.fault) return;
  failed = true;
  for (const auto& [game, seat] : lanes) {
    if (game != nullptr && !game->record->faults[seat]) game->blame(seat, *reply.fault);
  }
}

LiveGame::LiveGame(const plugin::Rules& rules, const Fixture& fixture, Recording recording,
                   GameRecord& game_record)
    : position(rules),
      log(recording.moves),
      observer(fixture.observer),
      record(&game_record),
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
  auto fault = illegal_move(position.rules(), position.legal(seat), chosen,
                            seats[seat].channel->player->language());
  fault.lane = seats[seat].lane;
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
    const auto by_forfeit = record->faults[seat] ? Result::loss : Result::win;
    record->results[seat] = offenders != 0 ? by_forfeit : result_of(record->scores, seat);
  }
}

void LiveGame::complete_record() {
  score();
  auto closed = log.close();
  record->moves = std::move(closed.bytes);
  record->moves_hash = closed.hash;
  record->turns = position.turns();
  if (rounds != nullptr) record->rounds = rounds->close();
  for (int seat = 0; seat < seat_count; ++seat) {
    if (record->faults[seat]) note_last_moves(*this, seat);
    seats[seat].channel->lanes[seats[seat].lane].game = nullptr;
  }
}

}  // namespace arena::sim
