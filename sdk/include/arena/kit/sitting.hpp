// Part of <arena/kit/play.hpp>: the calls into a bot during one game, in the order of
// <arena/bot.h>.
#ifndef ARENA_KIT_SITTING_HPP
#define ARENA_KIT_SITTING_HPP

#include <arena/kit/seat.hpp>
#include <arena/kit/setup.hpp>

namespace arena::kit::detail {

struct Streams {
  arena_random bot;
  arena_random opponent;
  arena_random chance;
};

// SplitMix64 (Steele, Lea and Flood, 2014), so that neighbouring seeds give unrelated games.
inline Streams streams_of(std::uint64_t seed) {
  Streams streams{};
  for (arena_random* stream : {&streams.bot, &streams.opponent, &streams.chance}) {
    for (auto& word : stream->words) {
      word = seed += 0x9E3779B97F4A7C15U;
      word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
      word = (word ^ word >> 27) * 0x94D049BB133111EBU;
      word ^= word >> 31;
    }
  }
  return streams;
}

// Plays Setup::position, and calls `see` with the moves that took effect in each turn.
template <class See>
void reach_position(const Setup& setup, Board& board, See see) {
  std::size_t next = 0;
  const auto wrong = [&](const std::string& why) {
    return std::invalid_argument("move " + std::to_string(next) + " of the position " + why + ".");
  };
  while (board.to_act() == ARENA_CHANCE || next < setup.position.size()) {
    if (board.to_act() == ARENA_CHANCE) {
      see(board.play_chance());
      continue;
    }
    if (board.to_act() == ARENA_GAME_OVER) throw wrong("ends the game, and more follow");
    Moves moves = {no_move, no_move};
    for (int seat = 0; seat < 2; ++seat) {
      if (!board.is_to_act(seat)) continue;
      if (next == setup.position.size()) throw wrong("lacks the other seat's, of the same turn");
      const Move move = moves[static_cast<std::size_t>(seat)] = setup.position[next++];
      const auto objection = board.objection_to(seat, move);
      if (!objection.empty()) throw wrong("is illegal: it " + objection);
    }
    see(board.play(moves));
  }
}

class Sitting {
 public:
  Sitting(const Setup& setup, const Streams& streams)
      : setup_(checked(setup)),
        bot_(*setup.bot),
        board_(*setup.game, setup.game_settings, streams.chance),
        settings_(bot_.parameters, bot_.parameter_count, setup.bot_settings, board_.move_names()),
        self_(bot_.state_size),
        mine_(setup.seat, board_, history_, streams.bot, setup),
        theirs_(1 - setup.seat, board_, history_, streams.opponent, setup) {
    mine_.turn()->settings = settings_.get();
    mine_.has_time_limits = true;
    mine_.is_logged = setup.log;
    std::srand(static_cast<unsigned>(streams.bot.words[0]));
  }

  Played play(const Opponent& opponent) {
    begin();
    while (is_playing() && board_.to_act() != ARENA_GAME_OVER) take_turn(opponent);
    if (is_playing() && bot_.finish != nullptr) {
      const auto scores = board_.scores();
      const arena_outcome outcome{sizeof(arena_outcome), so_far().result, scores.data()};
      mine_.call([&] { bot_.finish(self_.get(), mine_.turn(), &outcome); });
    }
    end();
    return so_far();
  }

  Move first_move() {
    begin();
    const Move move = is_playing() ? ask_bot() : no_move;
    end();
    if (!is_playing()) throw std::runtime_error(so_far().forfeit);
    return move;
  }

 private:
  static const Setup& checked(const Setup& setup) {
    if (setup.seat != 0 && setup.seat != 1) throw std::invalid_argument("a seat is 0 or 1.");
    if (setup.bot->choose == nullptr)
      throw std::invalid_argument("the bot has no choose function.");
    const std::string games = setup.bot->games != nullptr ? setup.bot->games : "";
    for (const auto& game : items_of(in_lower_case(games), ',')) {
      if (game == "*" || game == in_lower_case(setup.game->name)) return setup;
    }
    throw std::invalid_argument("the bot plays \"" + games + "\", and this game is \"" +
                                setup.game->name + "\". Name it in the line that exports the bot.");
  }

  // After a fault, nothing more of the bot is called.
  bool is_playing() const { return mine_.fault.empty(); }

  void begin() {
    if (bot_.create != nullptr) mine_.call([&] { bot_.create(self_.get(), mine_.turn()); });
    reach_position(setup_, board_, [this](const Moves& moves) { show(moves); });
  }

  void end() {
    if (is_playing() && bot_.destroy != nullptr)
      mine_.call([&] { bot_.destroy(self_.get(), mine_.turn()); });
  }

  Move ask_bot() {
    ++times_asked_;
    return mine_.ask([this] { return bot_.choose(self_.get(), mine_.turn()); });
  }

  void take_turn(const Opponent& opponent) {
    if (board_.to_act() == ARENA_CHANCE) return show(board_.play_chance());
    if (setup_.log) print_position();  // the first, or one that chance has made
    Moves moves = {no_move, no_move};
    if (board_.is_to_act(mine_.number())) moves[index_of(mine_)] = ask_bot();
    if (!is_playing()) return;
    if (board_.is_to_act(theirs_.number())) {
      moves[index_of(theirs_)] = theirs_.ask([&] { return opponent(their_turn_); });
      if (!theirs_.fault.empty())
        throw std::invalid_argument("the opponent " + theirs_.fault + ".");
    }
    show(board_.play(moves));
  }

  void show(const Moves& moves) {
    if (moves[0] == no_move && moves[1] == no_move) return;
    history_.add(moves);
    if (setup_.log) print(moves);
    if (is_playing() && bot_.observe != nullptr) {
      mine_.call([&] { bot_.observe(self_.get(), mine_.turn(), moves.data()); });
    }
  }

  void print(const Moves& moves) {
    Texts parts;
    for (const Seat* seat : {&mine_, &theirs_}) {
      const Move move = moves[index_of(*seat)];
      if (move == no_move) continue;
      parts.push_back((seat == &mine_ ? "bot: " : "opponent: ") +
                      board_.move_names().at(static_cast<std::size_t>(move)));
    }
    std::puts(list_of(parts).c_str());
    print_position();
  }

  void print_position() {
    if (board_.picture() != printed_) {
      printed_ = board_.picture();
      std::string text = "    ";
      for (const char letter : printed_) text += letter == '\n' ? "\n    " : std::string(1, letter);
      std::puts(text.c_str());
    }
    std::fflush(stdout);  // the bot's next move may be a crash
  }

  Played so_far() const {
    const auto scores = board_.scores(is_playing() ? 0 : ARENA_SEAT(mine_.number()));
    Played played;
    played.my_score = scores[index_of(mine_)];
    played.their_score = scores[index_of(theirs_)];
    played.my_moves = history_.of(mine_.number());
    played.their_moves = history_.of(theirs_.number());
    if (!is_playing()) {
      played.result = ARENA_LOSS;
      played.forfeit = (times_asked_ == 0 ? std::string("Before its first move")
                                          : "At its move " + std::to_string(times_asked_)) +
                       " the bot " + mine_.fault + ".";
    } else if (played.my_score != played.their_score) {
      played.result = played.my_score > played.their_score ? ARENA_WIN : ARENA_LOSS;
    }
    return played;
  }

  static std::size_t index_of(const Seat& seat) { return static_cast<std::size_t>(seat.number()); }

  const Setup& setup_;
  const arena_bot& bot_;
  Board board_;
  Values settings_;
  Block self_;
  History history_;
  Seat mine_;
  Seat theirs_;
  Turn their_turn_{theirs_.turn()};
  std::int64_t times_asked_ = 0;
  std::string printed_;  // the latest position in the log
};

}  // namespace arena::kit::detail

#endif
