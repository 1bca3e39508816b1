#include "sim/heat.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "base/error.hpp"
#include "base/words.hpp"
#include "sim/last_moves.hpp"
#include "sim/move_log.hpp"
#include "sim/position.hpp"

namespace arena::sim {
namespace {

// These two keep news from piling up for a player that is not asked for a long time.
constexpr int most_unsent_steps = 1024;
constexpr int most_chance_turns_a_step = 16;
constexpr std::int64_t steps_between_reports = 32;

struct Channel;

// One seat of one game.
struct Side {
  Channel* channel = nullptr;
  Lane lane = 0;
  int seat = 0;
  Journal* journal = nullptr;
  Move chosen = ARENA_NO_MOVE;
  std::int64_t moves_asked = 0;
  LastMoves last_moves;
  bool told_the_end = false;
  std::optional<Fault> fault;
};

// The traffic with one player.
struct Channel {
  Player* player = nullptr;
  std::vector<Side*> playing{};  // by lane; null once that game is settled
  std::vector<Side*> asked{};
  bool due = false;
  bool failed = false;
};

arena_seats seats_of(const std::optional<Fault>& first, const std::optional<Fault>& second) {
  return (first ? ARENA_SEAT(0) : 0) | (second ? ARENA_SEAT(1) : 0);
}

struct Game {
  Position position;
  arena_random chance;
  MoveLog log;
  Witness* witness;
  std::optional<RoundCounter> rounds{};
  BySeat<Side> sides{};
  bool asking = false;
  bool ending = false;
  GameRecord* record = nullptr;

  arena_seats offenders() const { return seats_of(sides[0].fault, sides[1].fault); }
};

std::string moment_of(const Side& side, bool asked) {
  if (side.told_the_end) return "after the last move";
  if (side.moves_asked == 0) return "before its first move";
  return (asked ? "at move " : "after move ") + grouped(side.moves_asked);
}

Fault illegal_move(const plugin::Rules& rules, const Side& side, std::span<const Move> legal) {
  std::vector<std::string> names;
  for (const Move move : legal) {
    const auto number = std::to_string(move);
    const auto& name = rules.move_names()[move];
    names.push_back(name == number ? number : number + " (" + name + ")");
  }
  return {Verdict::illegal_move,
          "It played " + std::to_string(side.chosen) + ", and the legal moves were " +
              listed(names) +
              ".\nPick among them with arena_legal_move(turn, index), or turn.legal() in C++.",
          moment_of(side, true)};
}

void note_last_moves(const plugin::Rules& rules, Side& side, const Side& opponent) {
  if (side.last_moves.empty() && opponent.last_moves.empty()) return;
  auto& notes = side.fault->notes;
  notes.insert(notes.begin(),
               "Its last moves: " + side.last_moves.text(rules.move_names()) +
                   ". Its opponent's: " + opponent.last_moves.text(rules.move_names()) + ".");
}

void score(const Game& game, GameRecord& record) {
  const arena_seats offenders = game.offenders();
  record.scores = offenders == 0 ? game.position.scores() : game.position.forfeit_scores(offenders);
  for (int seat = 0; seat < seat_count; ++seat) {
    const Score mine = record.scores[seat];
    const Score theirs = record.scores[1 - seat];
    if (offenders != 0) {
      record.results[seat] = game.sides[seat].fault ? Result::loss : Result::win;
    } else if (mine != theirs) {
      record.results[seat] = mine > theirs ? Result::win : Result::loss;
    } else {
      record.results[seat] = Result::draw;
    }
  }
}

class Heat {
 public:
  Heat(const plugin::Rules& rules, std::span<const Fixture> fixtures, Recording recording)
      : rules_(rules),
        move_bits_(bits_for(rules.shape().move_count)),
        chance_bits_(bits_for(rules.shape().chance_count)),
        records_(fixtures.size()) {
    games_.reserve(fixtures.size());  // channels point into it
    for (const auto& fixture : fixtures) begin(fixture, recording);
  }

  std::vector<GameRecord> play(const Progress& progress) {
    for (std::int64_t step = 1; !live_.empty(); ++step) {
      exchange(step % most_unsent_steps == 0);
      std::erase_if(live_, [&](Game* game) { return !go_on(*game); });
      if (progress && step % steps_between_reports == 0) progress(games_done());
    }
    return std::move(records_);
  }

 private:
  void begin(const Fixture& fixture, Recording recording) {
    auto& game = games_.emplace_back(
        Game{Position(rules_), fixture.chance, MoveLog(recording.moves), fixture.witness});
    game.record = &records_[games_.size() - 1];
    if (recording.rounds && rules_.has(ARENA_ROUNDS))
      game.rounds.emplace(rules_.shape().move_count);
    if (recording.journal) game.record->journal.emplace();
    for (int seat = 0; seat < seat_count; ++seat) {
      auto& channel = channel_to(fixture.players[seat]);
      auto& side = game.sides[seat];
      side.seat = seat;
      if (recording.journal) side.journal = &*game.record->journal;
      side.channel = &channel;
      side.lane = static_cast<Lane>(channel.playing.size());

      channel.playing.push_back(&side);
      channel.due = true;
      channel.player->begin(side.lane, seat, fixture.streams[seat]);
    }
    live_.push_back(&game);
  }

  Channel& channel_to(Player* player) {
    const auto known = std::ranges::find(channels_, player, &Channel::player);
    return known != channels_.end() ? *known : channels_.emplace_back(Channel{player});
  }

  void exchange(bool with_everyone) {
    for (auto& channel : channels_) {
      if (with_everyone && std::ranges::any_of(channel.playing, std::identity()))
        channel.due = true;
      if (channel.due && !channel.failed) channel.player->send();
    }
    for (auto& channel : channels_) {
      if (channel.due && !channel.failed) take_reply(channel, channel.player->receive());
      channel.due = false;
      channel.asked.clear();
    }
  }

  static void take_reply(Channel& channel, const Reply& reply) {
    if (const Side* side = channel.playing.front(); side != nullptr && side->journal != nullptr) {
      const bool moved = !reply.fault && !reply.moves.empty();
      side->journal->add({side->seat, side->moves_asked, !channel.asked.empty(),
                          moved ? std::optional(reply.moves[0]) : std::nullopt, reply.cpu_time},
                         reply.printed);
    }
    if (reply.fault) {
      channel.failed = true;
      for (Side* side : channel.playing) {
        if (side == nullptr || side->fault) continue;
        side->fault = reply.fault;
        side->fault->when = moment_of(*side, std::ranges::count(channel.asked, side) > 0);
      }
      return;
    }
    if (reply.moves.size() != channel.asked.size()) throw MachineError("a player miscounted moves");
    for (std::size_t index = 0; index < reply.moves.size(); ++index) {
      channel.asked[index]->chosen = reply.moves[index];
    }
  }

  // Takes a game from one exchange to the next. False once it is settled.
  bool go_on(Game& game) {
    if (game.ending) {
      settle(game);
      return false;
    }
    if (std::exchange(game.asking, false)) play_answers(game);
    for (int turn = 0; turn < most_chance_turns_a_step; ++turn) {
      if (is_forfeited(game) || game.position.to_act() != ARENA_CHANCE) break;
      play_chance(game);
    }
    if (is_forfeited(game) || game.position.to_act() == ARENA_GAME_OVER) {
      announce_end(game);
    } else {
      ask(game);
    }
    return true;
  }

  static bool is_forfeited(Game& game) {
    if (game.witness != nullptr && game.offenders() == 0) {
      if (const auto* faults = game.witness->faults_after(game.position.turns())) {
        for (auto& side : game.sides) side.fault = (*faults)[side.seat];
      }
    }
    return game.offenders() != 0;
  }

  void play_answers(Game& game) {
    BySeat<Move> moves = {ARENA_NO_MOVE, ARENA_NO_MOVE};
    for (int seat = 0; seat < seat_count; ++seat) {
      auto& side = game.sides[seat];
      if (!game.position.is_to_act(seat) || side.fault) continue;
      moves[seat] = side.chosen;
      if (!game.position.is_legal(seat, side.chosen)) {
        side.fault = illegal_move(rules_, side, game.position.legal(seat));
      }
    }
    if (game.offenders() != 0) return;
    for (const Move move : moves) {
      if (move != ARENA_NO_MOVE) game.log.add(move, move_bits_);
    }
    show(game, game.position.apply(moves), false);
  }

  void play_chance(Game& game) const {
    const auto outcome = game.position.draw_chance(game.chance);
    game.log.add(outcome, chance_bits_);
    show(game, game.position.apply_chance(outcome), true);
  }

  static void show(Game& game, const BySeat<Move>& effects, bool by_chance) {
    if (game.witness != nullptr) game.witness->see(game.position, effects, by_chance);
    if (effects[0] == ARENA_NO_MOVE && effects[1] == ARENA_NO_MOVE) return;
    if (game.rounds) game.rounds->count(effects, game.position.scores());
    for (auto& side : game.sides) {
      side.last_moves.add(effects[side.seat]);
      side.channel->player->show(side.lane, effects);
    }
  }

  static void ask(Game& game) {
    for (int seat = 0; seat < seat_count; ++seat) {
      if (!game.position.is_to_act(seat)) continue;
      auto& side = game.sides[seat];
      game.asking = true;
      ++side.moves_asked;
      side.channel->asked.push_back(&side);
      side.channel->due = true;
      side.channel->player->ask(side.lane, game.position.question_for(seat));
    }
  }

  // A bot can still fail while it is told the end, so the game is settled one exchange later.
  static void announce_end(Game& game) {
    game.ending = true;
    score(game, *game.record);
    for (int seat = 0; seat < seat_count; ++seat) {
      auto& side = game.sides[seat];
      if (side.fault) continue;
      side.told_the_end = true;
      side.channel->due = true;
      side.channel->player->end(side.lane, game.record->results[seat], game.record->scores);
    }
  }

  void settle(Game& game) const {
    auto& record = *game.record;
    score(game, record);
    auto log = game.log.close();
    record.moves = std::move(log.bytes);
    record.turns = game.position.turns();
    if (game.rounds) record.rounds = game.rounds->close();
    record.moves_hash = log.hash;
    for (int seat = 0; seat < seat_count; ++seat) {
      auto& side = game.sides[seat];
      if (side.fault) note_last_moves(rules_, side, game.sides[1 - seat]);
      record.faults[seat] = side.fault;
      side.channel->playing[side.lane] = nullptr;
    }
  }

  double games_done() const {
    double turns = 0;
    for (const Game* game : live_) turns += static_cast<double>(game->position.turns());
    return static_cast<double>(games_.size() - live_.size()) +
           turns / static_cast<double>(rules_.shape().max_turns);
  }

  const plugin::Rules& rules_;
  int move_bits_;
  int chance_bits_;
  std::vector<GameRecord> records_;
  std::vector<Game> games_;
  std::vector<Game*> live_;
  std::deque<Channel> channels_;  // in the order of the first seats that they have
};

}  // namespace

Hash GameRecord::hash() const {
  Hasher hasher("game");
  hasher.hash(moves_hash).number(turns).number(seats_of(faults[0], faults[1]));
  for (int seat = 0; seat < seat_count; ++seat) {
    hasher.number(scores[seat]).number(static_cast<std::int64_t>(results[seat]));
  }
  return hasher.finish();
}

std::vector<GameRecord> play_heat(const plugin::Rules& rules, std::span<const Fixture> fixtures,
                                  Recording recording, const Progress& progress) {
  return Heat(rules, fixtures, recording).play(progress);
}

}  // namespace arena::sim
