// The one game loop. Use it through play_heat, unless all players are of one final class.
#pragma once

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "engine/sim/live_game.hpp"

namespace arena::sim {

// `Contact` is a class that every player has. If it is final, their calls are inlined.
template <class Contact>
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
    // A step of many games can take seconds, and a report is also the chance to abandon them.
    const std::uint64_t steps_between_reports = games_.size() > 1 ? 2 : 32;
    for (std::uint64_t step = 1; !live_.empty();) {
      const bool with_everyone = step % most_unsent_steps == 0;
      if (awaits_replies_ || with_everyone) {
        exchange(with_everyone);
        if (std::exchange(has_endings_, false)) settle_endings(on_ending);
        if (progress && step % steps_between_reports == 0) progress(games_done());
      }
      step += go_on(most_unsent_steps - step % most_unsent_steps);
    }
    return std::move(records_);
  }

 private:
  // These two keep news from piling up for a player that is not asked for a long time.
  static constexpr int most_unsent_steps = 1024;
  static constexpr int most_chance_turns_a_step =
      16;  // The moves of one turn are added to the log as one number.
  static_assert(seat_count * std::bit_width(std::uint64_t{plugin::most_moves - 1}) < 64);

  static Contact& contact_of(const Side& side) { return static_cast<Contact&>(*side.contact); }

  void begin(LiveGame& game, const Fixture& fixture) {
    for (int seat = 0; seat < seat_count; ++seat) {
      auto& channel = channel_to(fixture.players[seat]);
      auto& side = game.sides[seat];
      side.channel = &channel;
      side.lane = static_cast<Lane>(channel.lanes.size());
      side.contact = &channel.player->contact_for(side.lane);
      channel.lanes.push_back({&game, seat});
      await_reply(side);
      channel.player->begin(side.lane, seat, fixture.streams[seat]);
    }
    live_.push_back(&game);
  }

  Channel& channel_to(Player* player) {
    const auto known = std::ranges::find(channels_, player, &Channel::player);
    return known != channels_.end() ? *known : channels_.emplace_back(Channel{player});
  }

  void await_reply(const Side& side) {
    if (!side.channel->due) awaits_replies_ = side.channel->due = true;
  }

  void exchange(bool with_everyone) {
    for (auto& channel : channels_) {
      if (with_everyone && std::ranges::any_of(channel.lanes, &Channel::Place::game)) {
        channel.due = true;
      }
      if (channel.due && !channel.failed) channel.player->send();
    }
    for (auto& channel : channels_) {
      if (channel.due && !channel.failed) channel.take(channel.player->receive());
      channel.due = false;
    }
    awaits_replies_ = false;
  }

  void settle_endings(const EndingListener& on_ending) {
    std::erase_if(live_, [&](LiveGame* game) {
      if (!game->ending) return false;
      game->settle();
      if (on_ending) on_ending(game - games_.data(), *game->record);
      return true;
    });
  }

  // Gives the steps taken. A game that is alone goes on for as long as nobody must be waited for.
  [[gnu::noinline, gnu::flatten]] std::uint64_t go_on(std::uint64_t most_steps) {
    if (live_.size() != 1) {
      for (LiveGame* game : live_) take_step(*game);
      return 1;
    }
    auto& game = *live_.front();
    auto steps_left = most_steps;
    do {
      take_step(game);
    } while (--steps_left > 0 && !awaits_replies_);
    return most_steps - steps_left;
  }

  // Takes a game from one question to the next.
  void take_step(LiveGame& game) {
    if (!game.is_routine) [[unlikely]]
      return take_other_step(game);
    const auto news = play_answers<true>(game);
    if (game.position.to_act() != all_seats || !game.is_routine) [[unlikely]]
      return move_on(game, news);
    ++game.routine_turns;
    for_each_seat([&](int seat) { ask(game.sides[seat], news); });
  }

  [[gnu::noinline]] void take_other_step(LiveGame& game) {
    move_on(game, game.asked != 0 ? play_answers<false>(game) : Moves());
  }

  // Gives the moves that took effect.
  template <bool is_routine>
  Moves play_answers(LiveGame& game) {
    Moves choices;
    std::uint64_t packed = 0;
    int packed_bits = 0;
    for_each_seat([&](int seat) {
      if (!is_routine && (game.asked & ~game.offenders & ARENA_SEAT(seat)) == 0) return;
      const auto& side = game.sides[seat];
      const Move move = side.answer.in(side.channel->moves);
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
    note(game, effects);
    return effects;
  }

  Moves play_chance(LiveGame& game) const {
    const auto outcome = game.position.draw_chance(game.chance);
    game.log.add(outcome, chance_bits_);
    const auto effects = game.position.apply_chance(outcome);
    if (game.observer != nullptr) game.observer->on_turn(game.position, effects, true);
    note(game, effects);
    return effects;
  }

  static void note(LiveGame& game, Moves effects) {
    if (!effects.any()) [[unlikely]]
      return;
    game.recent_moves.add(effects);
    if (game.rounds != nullptr) game.rounds->count(effects, game.position.scores());
  }

  // Plays chance's turns, tells the news, and asks for moves or ends the game.
  [[gnu::noinline]] void move_on(LiveGame& game, Moves news) {
    auto& position = game.position;
    for (int turn = 0; turn < most_chance_turns_a_step; ++turn) {
      if (game.is_forfeited() || position.to_act() != ARENA_CHANCE) break;
      for (const auto& side : game.sides) show(side, news);
      news = play_chance(game);
    }
    const bool is_over = game.is_forfeited() || position.to_act() == ARENA_GAME_OVER;
    game.asked = is_over ? 0 : position.to_act() & all_seats;
    game.is_routine =
        game.asked == all_seats && game.observer == nullptr && position.has_one_question();
    for (int seat = 0; seat < seat_count; ++seat) {
      auto& side = game.sides[seat];
      if (!game.is_asked(seat)) {
        show(side, news);
        continue;
      }
      if (game.other_moves_asked[seat]++ == 0 || !position.has_one_question()) {
        contact_of(side).pose(side.lane, position.question_for(seat));
      }
      ask(side, news);
    }
    if (is_over) announce_end(game);
  }

  static void show(const Side& side, Moves news) {
    if (news.any()) contact_of(side).show(side.lane, news);
  }

  void ask(Side& side, Moves news) {
    const auto answer = contact_of(side).ask(side.lane, news);
    side.answer = answer;
    if (answer.is_late()) await_reply(side);
  }

  // A bot can still fail while it is told the end, so the game is settled one exchange later.
  void announce_end(LiveGame& game) {
    game.ending = has_endings_ = awaits_replies_ = true;
    game.score();
    const auto& record = *game.record;
    for (int seat = 0; seat < seat_count; ++seat) {
      if (record.faults[seat]) continue;
      const auto& side = game.sides[seat];
      await_reply(side);
      side.channel->player->end(side.lane, record.results[seat], record.scores);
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
  std::deque<Channel> channels_;  // in the order of the first seats that they have
};

}  // namespace arena::sim
