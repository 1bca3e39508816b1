#include "engine/sim/live_game.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/words.hpp"

namespace arena::sim {
namespace {

std::string moment_of(const LiveGame& game, int seat) {
  const auto moves = game.moves_asked(seat);
  if (game.ending) return "after the last move";
  if (moves == 0) return "before its first move";
  return fmt::format("{} move {}", game.is_asked(seat) ? "at" : "after", grouped(moves));
}

// Lists the latest moves of one side of the pairs, oldest first.
std::string last_moves_text(const plugin::Rules& rules, const RecentMoves& recent, int side) {
  const auto& [count, ring] = recent;
  std::vector<std::string> names;
  for (auto index = count - std::min(count, ring.size()); index < count; ++index) {
    const Move move = ring[index % ring.size()][side];
    if (move != ARENA_NO_MOVE) names.push_back(rules.name_of(move));
    if (names.size() > RecentMoves::max_per_seat) names.erase(names.begin());
  }
  return names.empty() ? "none" : joined(names, ", ");
}

void write_journal(const Channel::GameSeat& game_seat, const Reply& reply) {
  const auto [game, seat] = game_seat;
  if (game == nullptr || !game->record->journal || has_seat(game->departed, seat)) return;
  const bool moved = !reply.fault && !reply.moves.empty();
  game->record->journal->add(
      {seat, game->moves_asked(seat), game->is_asked(seat),
       moved ? std::optional(reply.choice(Answer::late(0))) : std::nullopt, reply.cpu_time},
      reply.printed);
}

}  // namespace

void Channel::take(const Reply& reply) {
  write_journal(lanes.front(), reply);
  if (const auto [game, seat] = lanes.front(); game != nullptr && !reply.readings.empty())
    game->record->readings[seat] += reply.readings;
  moves = reply.moves;
  orders = reply.orders;
  if (!reply.fault) return;
  failed = true;
  for (const auto& [game, seat] : lanes) {
    if (game != nullptr && !game->record->faults[seat]) game->blame(seat, *reply.fault);
  }
}

LiveGame::LiveGame(const plugin::Rules& rules, const Fixture& fixture, Recording recording,
                   GameRecord& game_record)
    : log(recording.moves),
      position(rules),
      observer(fixture.observer),
      record(&game_record),
      chance(fixture.chance),
      shown_(rules.is_plain() ? 0 : rules.seats()) {
  if (recording.journal) record->journal.emplace();
}

void LiveGame::check_answer(int seat) {
  const auto& live_seat = seats[seat];
  if (!position.rules().has(ARENA_ORDERS)) return check_move(seat, live_seat.move());
  const Choice choice{live_seat.move(), live_seat.channel->orders[live_seat.answer.index()]};
  if (const auto objection = position.take_orders(seat, choice))
    blame_lane(seat, illegal_orders(position.rules(), choice, *objection));
}

void LiveGame::log_answer(int seat) {
  const auto& shape = position.rules().shape();
  log.add(seats[seat].move(), answer_bits(shape));
  if (shape.max_orders == 0) return;
  for (const Move order : position.orders(seat)) log.add(order, bits_for(shape.move_count));
}

Moves LiveGame::play_answers() {
  if (!has_turn) return {};
  for (int seat = 0; seat < seat_count(); ++seat) {
    if (has_seat(asked & ~offenders, seat)) check_answer(seat);
  }
  if (!has_two_seats_left()) return {};
  Moves choices;
  for (int seat = 0; seat < seat_count(); ++seat) {
    if (!position.is_to_act(seat)) continue;
    if (has_seat(offenders, seat)) {
      choices[seat] = position.stand_in_for(seat);
    } else {
      choices[seat] = position.rules().has(ARENA_ORDERS) ? 0 : seats[seat].move();
      log_answer(seat);
    }
  }
  const auto turn = position.turns();
  const auto effects = position.apply(choices);
  if (offenders != departed) remove_offenders(turn);
  if (observer != nullptr) observer->on_turn(position, effects, false);
  count_effects(effects);
  return effects;
}

// An offender leaves only after a turn of the seats. The others' answers to that turn then stay
// legal, and the number of the turn is all that a replay needs to know.
void LiveGame::remove_offenders(std::int64_t turn) {
  for (int seat = 0; seat < seat_count(); ++seat) {
    if (!has_seat(offenders & ~departed, seat)) continue;
    record->faults[seat]->exit_turn = turn;
    position.remove_seat(seat);
  }
  departed = offenders;
}

Moves LiveGame::play_chance() {
  const auto outcome = chance.draw(position);
  log.add(outcome, bits_for(position.rules().shape().chance_count));
  const auto effects = position.apply_chance(outcome);
  if (observer != nullptr) observer->on_turn(position, effects, true);
  count_effects(effects);
  return effects;
}

void LiveGame::count_effects(const Moves& effects) {
  if (shown_.empty()) return count_pair(effects.first_two());
  for (int seat = 0; seat < seat_count(); ++seat) {
    if (effects[seat] != ARENA_NO_MOVE && !has_seat(offenders, seat))
      shown_[seat].own_moves.add({effects[seat], ARENA_NO_MOVE});
  }
}

bool LiveGame::update_view(int seat) {
  if (!position.rules().has(ARENA_SECRETS) || position.rules().view_size() == 0) return false;
  const auto view = position.view_for(seat);
  if (view == shown_[seat].view) return false;
  shown_[seat].view = view;
  seats[seat].player->set_view(seats[seat].lane, view);
  return true;
}

void LiveGame::show(int seat, const Moves& effects) {
  if (has_seat(departed, seat)) return;
  const auto seen =
      position.rules().has(ARENA_PRIVATE_MOVES) ? Moves::of_seat(seat, effects[seat]) : effects;
  if (update_view(seat) || seen.any()) seats[seat].player->show(seats[seat].lane, seen);
}

void LiveGame::blame(int seat, Fault fault) {
  fault.when = moment_of(*this, seat);
  record->faults[seat] = std::move(fault);
  offenders |= ARENA_SEAT(seat);
  is_routine = false;
}

void LiveGame::blame_lane(int seat, Fault fault) {
  fault.lane = seats[seat].lane;
  blame(seat, std::move(fault));
}

void LiveGame::blame_illegal_move(int seat, Move chosen) {
  blame_lane(seat, illegal_move(position.rules(), position.legal(seat), chosen,
                                seats[seat].channel->player->language()));
}

bool LiveGame::has_two_seats_left() const {
  return offenders == 0 || seat_count() - std::popcount(offenders) >= 2;
}

bool LiveGame::is_forfeited() {
  for (int seat = 0; observer != nullptr && seat < seat_count(); ++seat) {
    if (has_seat(offenders, seat) || !has_two_seats_left()) continue;
    const auto* fault = observer->fault_after(position.turns(), seat);
    if (fault != nullptr) record->faults[seat] = *fault;
  }
  if (observer != nullptr) offenders = record->offenders();
  return !has_two_seats_left();
}

void LiveGame::score() const {
  auto& scores = record->scores;
  scores = position.scores();
  if (offenders != 0) {
    const auto by_forfeit = position.forfeit_scores(offenders);
    for (int seat = 0; seat < seat_count(); ++seat) {
      if (has_seat(offenders, seat) || !has_two_seats_left()) scores[seat] = by_forfeit[seat];
    }
  }
  for (int seat = 0; seat < seat_count(); ++seat)
    record->results[seat] = result_of(scores, seat, offenders);
}

// The note goes to the bot's author, so it names another seat's moves only in a plain game.
void LiveGame::note_last_moves(int seat) const {
  const auto& rules = position.rules();
  const auto& recent = shown_.empty() ? recent_moves : shown_[seat].own_moves;
  if (recent.count == 0 || rules.has(ARENA_ORDERS)) return;
  auto note =
      fmt::format("Its last moves: {}.", last_moves_text(rules, recent, shown_.empty() ? seat : 0));
  if (shown_.empty())
    note += fmt::format(" Its opponent's: {}.", last_moves_text(rules, recent, 1 - seat));
  auto& notes = record->faults[seat]->notes;
  notes.insert(notes.begin(), note);
}

void LiveGame::complete_record() {
  score();
  auto closed = log.close();
  record->moves = std::move(closed.bytes);
  record->moves_hash = closed.hash;
  record->turns = position.turns();
  if (rounds != nullptr) record->rounds = rounds->close();
  for (int seat = 0; seat < seat_count(); ++seat) {
    if (record->faults[seat]) note_last_moves(seat);
    seats[seat].channel->lanes[seats[seat].lane].game = nullptr;
  }
}

}  // namespace arena::sim
