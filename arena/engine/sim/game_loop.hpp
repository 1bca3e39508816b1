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
        seat_count_(rules.seats()),
        is_plain_(rules.is_plain()),
        max_turns_(rules.shape().max_turns),
        records_(fixtures.size(), GameRecord(rules.seats())) {
    games_.reserve(fixtures.size());  // channels point into it
    if (recording.rounds && rules.counts_rounds()) {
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
  // The moves of a routine turn are added to the log as one number.
  static_assert(2 * std::bit_width(std::uint64_t{plugin::max_moves - 1}) < 64);

  static PlayerType& player_of(const LiveSeat& live_seat) {
    return static_cast<PlayerType&>(*live_seat.player);
  }

  void begin(LiveGame& game, const Fixture& fixture) {
    for (int seat = 0; seat < seat_count_; ++seat) {
      auto& channel = channel_to(fixture.players[seat]);
      auto& live_seat = game.seats[seat];
      live_seat.channel = &channel;
      live_seat.lane = static_cast<Lane>(channel.lanes.size());
      live_seat.player = &channel.player->player_for(live_seat.lane);
      channel.lanes.push_back({&game, seat});
      await_reply(live_seat);
      channel.player->begin(live_seat.lane, seat, fixture.streams[seat]);
      game.update_view(seat);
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
      // Other processes have used the cache since the last step.
      constexpr std::size_t ahead = 8;
      for (std::size_t index = 0; index < live_.size(); ++index) {
        if (index + 2 * ahead < live_.size()) {
          live_[index + 2 * ahead]->prefetch_fields();
          live_[index + ahead]->prefetch_state();
        }
        take_step(*live_[index]);
      }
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
    const auto news = play_routine_answers(game);
    if (game.position.to_act() != plugin::first_seats(2) || !game.is_routine) [[unlikely]]
      return leave_routine(game, news);
    ++game.routine_turns;
    ask(game.seats[0], news);
    ask(game.seats[1], news);
  }

  [[gnu::noinline]] void take_slow_step(LiveGame& game) {
    start_next_turn(game, game.play_answers());
  }
  [[gnu::noinline]] void leave_routine(LiveGame& game, MovePair news) {
    start_next_turn(game, Moves(news));
  }

  // The short form of LiveGame::play_answers.
  MovePair play_routine_answers(LiveGame& game) {
    const Move first = game.seats[0].move();
    game.check_move(0, first);
    const Move second = game.seats[1].move();
    game.check_move(1, second);
    if (!game.is_routine) [[unlikely]]
      return {};
    game.log.add(static_cast<std::uint32_t>(first) |
                     std::uint64_t{static_cast<std::uint32_t>(second)} << move_bits_,
                 2 * move_bits_);
    const auto effects = game.position.apply(MovePair(first, second));
    game.count_pair(effects);
    return effects;
  }

  // Plays the turns of chance, shows the moves to the players, and asks for moves or ends the game.
  [[gnu::noinline]] void start_next_turn(LiveGame& game, Moves news) {
    auto& position = game.position;
    for (int turn = 0; turn < max_chance_turns_per_step; ++turn) {
      if (game.is_forfeited() || position.to_act() != ARENA_CHANCE) break;
      for (int seat = 0; seat < seat_count_; ++seat) game.show(seat, news);
      news = game.play_chance();
    }
    const bool is_over = game.is_forfeited() || position.to_act() == ARENA_GAME_OVER;
    game.has_turn = !is_over && position.to_act() != ARENA_CHANCE;
    game.asked = game.has_turn ? position.to_act() & ~game.offenders : 0;
    game.is_routine = game.asked == plugin::first_seats(2) && is_plain_ &&
                      game.observer == nullptr && position.has_fixed_question();
    for (int seat = 0; seat < seat_count_; ++seat) {
      auto& live_seat = game.seats[seat];
      if (!is_plain_ || !game.is_asked(seat)) game.show(seat, news);
      if (!game.is_asked(seat)) continue;
      if (game.other_moves_asked[seat]++ == 0 || !position.has_fixed_question()) {
        player_of(live_seat).set_question(live_seat.lane, position.question_for(seat));
      }
      ask(live_seat, is_plain_ ? news.first_two() : MovePair());
    }
    if (is_over) announce_end(game);
  }

  void ask(LiveSeat& live_seat, MovePair news) {
    const auto answer = player_of(live_seat).ask(live_seat.lane, news);
    live_seat.answer = answer;
    if (answer.is_late()) await_reply(live_seat);
  }

  // A bot can still fail while it is told the end, so the record is completed one exchange later.
  void announce_end(LiveGame& game) {
    game.ending = has_endings_ = awaits_replies_ = true;
    game.score();
    const auto& record = *game.record;
    for (int seat = 0; seat < seat_count_; ++seat) {
      if (record.faults[seat]) continue;
      const auto& live_seat = game.seats[seat];
      await_reply(live_seat);
      live_seat.channel->player->end(live_seat.lane, record.results[seat], record.scores);
    }
  }

  // In a large heat this looks at only some games, because most are not in the cache.
  double games_done() const {
    const std::size_t stride = 1 + live_.size() / 128;
    double turns = 0;
    for (std::size_t index = 0; index < live_.size(); index += stride) {
      turns += static_cast<double>(live_[index]->position.turns()) *
               static_cast<double>(std::min(stride, live_.size() - index));
    }
    return static_cast<double>(games_.size() - live_.size()) +
           turns / static_cast<double>(max_turns_);
  }

  int move_bits_;
  int seat_count_;
  bool is_plain_;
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
