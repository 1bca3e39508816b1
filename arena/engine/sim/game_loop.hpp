// The one game loop. Use it through play_heat, unless all players are of one final class.
#pragma once

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "engine/sim/live_game.hpp"

namespace arena::sim {

// All players must be of the class `PlayerType`. If that class is final, their calls are inlined.
template <class PlayerType>
class GameLoop {
 public:
  GameLoop(const plugin::Rules& rules, std::span<const Fixture> fixtures, Recording recording)
      : move_bits_(bits_for(rules.shape().move_count)),
        chance_bits_(bits_for(rules.shape().chance_count)),
        max_turns_(rules.shape().max_turns),
        records_(fixtures.size()) {
    games_.reserve(fixtures.size());  // channels point into it
    if (recording.rounds && rules.has(ARENA_ROUNDS)) {
      rounds_.resize(fixtures.size(), RoundCounter(rules.shape().move_count));
    }
    for (const auto& fixture : fixtures) {
      const auto index = games_.size();
      auto& game = games_.emplace_back(rules, fixture, recording, records_[index]);
      if (!rounds_.empty()) game.rounds = &rounds_[index];
      begin(game, fixture);
    }
  }

  std::vector<GameRecord> play(const Progress& progress, const EndingListener& on_ending = {}) {
    // A step of many games can take seconds, and the heat can be stopped only in a progress report.
    const std::uint64_t steps_between_reports = games_.size() > 1 ? 2 : 32;
    for (std::uint64_t step = 1; !live_.empty();) {
      const bool with_everyone = step % max_unsent_steps == 0;
      if (awaits_replies_ || with_everyone) {
        exchange(with_everyone);
        if (std::exchange(has_endings_, false)) complete_records(on_ending);
        if (progress && step % steps_between_reports == 0) progress(games_done());
      }
      step += take_steps(max_unsent_steps - step % max_unsent_steps);
    }
    return std::move(records_);
  }

 private:
  // These two limit the moves that wait to be sent to a player that is not asked for a long time.
  static constexpr int max_unsent_steps = 1024;
  static constexpr int max_chance_turns_per_step = 16;
  // The moves of one turn are added to the log as one number.
  static_assert(seat_count * std::bit_width(std::uint64_t{plugin::max_moves - 1}) < 64);

  static PlayerType& player_of(const LiveSeat& live_seat) {
    return static_cast<PlayerType&>(*live_seat.player);
  }

  void begin(LiveGame& game, const Fixture& fixture) {
    for (int seat = 0; seat < seat_count; ++seat) {
      auto& channel = channel_to(fixture.players[seat]);
      auto& live_seat = game.seats[seat];
      live_seat.channel = &channel;
      live_seat.lane = static_cast<Lane>(channel.lanes.size());
      live_seat.player = &channel.player->player_for(live_seat.lane);
      channel.lanes.push_back({&game, seat});
      await_reply(live_seat);
      channel.player->begin(live_seat.lane, seat, fixture.streams[seat]);
    }
    live_.push_back(&game);
  }

  Channel& channel_to(Player* player) {
    const auto known = std::ranges::find(channels_, player, &Channel::player);
    return known != channels_.end() ? *known : channels_.emplace_back(Channel{player});
  }

  void await_reply(const LiveSeat& live_seat) {
    if (!live_seat.channel->needs_exchange)
      awaits_replies_ = live_seat.channel->needs_exchange = true;
  }

  void exchange(bool with_everyone) {
    for (auto& channel : channels_) {
      if (with_everyone && std::ranges::any_of(channel.lanes, &Channel::GameSeat::game)) {
        channel.needs_exchange = true;
      }
      if (channel.needs_exchange && !channel.failed) channel.player->send();
    }
    for (auto& channel : channels_) {
      if (channel.needs_exchange && !channel.failed) channel.take(channel.player->receive());
      channel.needs_exchange = false;
    }
    awaits_replies_ = false;
  }

  void complete_records(const EndingListener& on_ending) {
    std::erase_if(live_, [&](LiveGame* game) {
      if (!game->ending) return false;
      game->complete_record();
      if (on_ending) on_ending(game - games_.data(), *game->record);
      return true;
    });
  }

  // Returns the number of steps taken. A single game continues until it must wait for a reply.
  [[gnu::noinline, gnu::flatten]] std::uint64_t take_steps(std::uint64_t max_steps) {
    if (live_.size() != 1) {
      for (LiveGame* game : live_) take_step(*game);
      return 1;
    }
    auto& game = *live_.front();
    auto steps_left = max_steps;
    do {
      take_step(game);
    } while (--steps_left > 0 && !awaits_replies_);
    return max_steps - steps_left;
  }

  // Takes a game from one question to the next.
  void take_step(LiveGame& game) {
    if (!game.is_routine) [[unlikely]]
      return take_slow_step(game);
    const auto news = play_answers<true>(game);
    if (game.position.to_act() != all_seats || !game.is_routine) [[unlikely]]
      return start_next_turn(game, news);
    ++game.routine_turns;
    for_each_seat([&](int seat) { ask(game.seats[seat], news); });
  }

  [[gnu::noinline]] void take_slow_step(LiveGame& game) {
    start_next_turn(game, game.asked != 0 ? play_answers<false>(game) : Moves());
  }

  // Returns the moves that took effect.
  template <bool is_routine>
  Moves play_answers(LiveGame& game) {
    Moves choices;
    std::uint64_t packed = 0;
    int packed_bits = 0;
    for_each_seat([&](int seat) {
      if (!is_routine && (game.asked & ~game.offenders & ARENA_SEAT(seat)) == 0) return;
      const auto& live_seat = game.seats[seat];
      const Move move = live_seat.answer.in(live_seat.channel->moves);
      game.check_move(seat, move);
      choices.set(seat, move);
      packed |= std::uint64_t{static_cast<std::uint32_t>(move)} << packed_bits;
      packed_bits += move_bits_;
    });
    if (is_routine ? !game.is_routine : game.offenders != 0) [[unlikely]]
      return {};
    game.log.add(packed, packed_bits);
    const auto effects = game.position.apply(choices);
    if (!is_routine && game.observer != nullptr)
      game.observer->on_turn(game.position, effects, false);
    record_effects(game, effects);
    return effects;
  }

  Moves play_chance(LiveGame& game) const {
    const auto outcome = game.position.draw_chance(game.chance);
    game.log.add(outcome, chance_bits_);
    const auto effects = game.position.apply_chance(outcome);
    if (game.observer != nullptr) game.observer->on_turn(game.position, effects, true);
    record_effects(game, effects);
    return effects;
  }

  static void record_effects(LiveGame& game, Moves effects) {
    if (!effects.any()) [[unlikely]]
      return;
    game.recent_moves.add(effects);
    if (game.rounds != nullptr) game.rounds->count(effects, game.position.scores());
  }

  // Plays the turns of chance, shows the moves to the players, and asks for moves or ends the game.
  [[gnu::noinline]] void start_next_turn(LiveGame& game, Moves news) {
    auto& position = game.position;
    for (int turn = 0; turn < max_chance_turns_per_step; ++turn) {
      if (game.is_forfeited() || position.to_act() != ARENA_CHANCE) break;
      for (const auto& seat : game.seats) show(seat, news);
      news = play_chance(game);
    }
    const bool is_over = game.is_forfeited() || position.to_act() == ARENA_GAME_OVER;
    game.asked = is_over ? 0 : position.to_act() & all_seats;
    game.is_routine =
        game.asked == all_seats && game.observer == nullptr && position.has_fixed_question();
    for (int seat = 0; seat < seat_count; ++seat) {
      auto& live_seat = game.seats[seat];
      if (!game.is_asked(seat)) {
        show(live_seat, news);
        continue;
      }
      if (game.other_moves_asked[seat]++ == 0 || !position.has_fixed_question()) {
        player_of(live_seat).set_question(live_seat.lane, position.question_for(seat));
      }
      ask(live_seat, news);
    }
    if (is_over) announce_end(game);
  }

  static void show(const LiveSeat& live_seat, Moves news) {
    if (news.any()) player_of(live_seat).show(live_seat.lane, news);
  }

  void ask(LiveSeat& live_seat, Moves news) {
    const auto answer = player_of(live_seat).ask(live_seat.lane, news);
    live_seat.answer = answer;
    if (answer.is_late()) await_reply(live_seat);
  }

  // A bot can still fail while it is told the end, so the record is completed one exchange later.
  void announce_end(LiveGame& game) {
    game.ending = has_endings_ = awaits_replies_ = true;
    game.score();
    const auto& record = *game.record;
    for (int seat = 0; seat < seat_count; ++seat) {
      if (record.faults[seat]) continue;
      const auto& live_seat = game.seats[seat];
      await_reply(live_seat);
      live_seat.channel->player->end(live_seat.lane, record.results[seat], record.scores);
    }
  }

  double games_done() const {
    double turns = 0;
    for (const LiveGame* game : live_) turns += static_cast<double>(game->position.turns());
    return static_cast<double>(games_.size() - live_.size()) +
           turns / static_cast<double>(max_turns_);
  }

  int move_bits_;
  int chance_bits_;
  bool awaits_replies_ = false;
  bool has_endings_ = false;
  std::int64_t max_turns_;
  std::vector<GameRecord> records_;
  std::vector<LiveGame> games_;
  std::vector<RoundCounter> rounds_;
  std::vector<LiveGame*> live_;
  std::deque<Channel> channels_;  // in the order in which their players first get a seat
};

}  // namespace arena::sim
