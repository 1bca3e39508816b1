// Part of <arena/kit/play.hpp>: the calls into a bot during one game, in the order of
// <arena/bot.h>.
#ifndef ARENA_KIT_SITTING_HPP
#define ARENA_KIT_SITTING_HPP

#include <arena/kit/seat.hpp>
#include <arena/kit/setup.hpp>
#include <deque>

namespace arena::kit::detail {

struct Streams {
  arena_random bot;
  arena_random opponent;
  arena_random chance;
  std::uint64_t seed;  // for the streams of further opponents
};

inline Streams streams_of(std::uint64_t seed) {
  return {next_stream(seed), next_stream(seed), next_stream(seed), seed};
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
    if (board.has(ARENA_ORDERS)) throw std::invalid_argument("a game of orders takes no position.");
    auto moves = no_moves();
    for (int seat = 0; seat < board.seats(); ++seat) {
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
  Sitting(const Setup& setup, Streams streams)
      : setup_(setup),
        bot_(whole_table_of(*setup.bot)),
        board_(*setup.game, setup.game_settings, streams.chance),
        settings_(bot_.parameters, bot_.parameter_count, setup.bot_settings, board_.move_names()),
        self_(bot_.state_size),
        mine_(setup.seat, board_, streams.bot, setup) {
    check_setup();
    for (int step = 1; step < board_.seats(); ++step) {
      rivals_.emplace_back((setup.seat + step) % board_.seats(), board_,
                           step == 1 ? streams.opponent : next_stream(streams.seed), setup);
    }
    mine_.update_view();
    mine_.turn()->settings = settings_.get();
    mine_.has_time_limits = true;
    mine_.is_logged = setup.log;
    std::srand(static_cast<unsigned>(streams.bot.words[0]));
  }

  Played play(const Opponent& opponent) {
    if (board_.has(ARENA_ORDERS) ? !opponent.give_orders : !opponent)
      throw std::invalid_argument("the opponent does not answer as this game needs: " + form() +
                                  ".");
    for (auto& rival : rivals_) rival.opponent = opponent;
    begin();
    while (is_playing() && board_.to_act() != ARENA_GAME_OVER) take_turn();
    if (is_playing() && bot_.finish != nullptr) {
      const auto scores = board_.scores();
      const arena_outcome outcome{sizeof(arena_outcome), so_far().result, scores.data()};
      mine_.tell([&] { bot_.finish(self_.get(), mine_.turn(), &outcome); });
    }
    end();
    return so_far();
  }

  Move first_move() {
    if (board_.has(ARENA_ORDERS))
      throw std::invalid_argument("a game of orders has no single move.");
    begin();
    const Move move = is_playing() ? ask_bot() : no_move;
    end();
    if (!is_playing()) throw std::runtime_error(so_far().forfeit);
    return move;
  }

 private:
  struct Rival : Seat {
    using Seat::Seat;
    Opponent opponent;
    Turn own_turn{turn()};
  };

  std::string form() const {
    return board_.has(ARENA_ORDERS) ? "with a list of orders" : "with a single move";
  }

  void check_setup() const {
    const auto seats = std::to_string(board_.seats());
    if (setup_.seat < 0 || setup_.seat >= board_.seats())
      throw std::invalid_argument("a seat is from 0 to " + std::to_string(board_.seats() - 1) +
                                  ".");
    const std::string games = bot_.games != nullptr ? bot_.games : "";
    const auto listed = items_of(in_lower_case(games), ',');
    if (std::none_of(listed.begin(), listed.end(), [&](const std::string& game) {
          return game == "*" || game == in_lower_case(setup_.game->name);
        })) {
      throw std::invalid_argument("the bot plays \"" + games + "\", and this game is \"" +
                                  setup_.game->name +
                                  "\". Name it in the line that exports the bot.");
    }
    if (board_.has(ARENA_ORDERS) && bot_.give_orders == nullptr)
      throw std::invalid_argument("the bot has no give_orders function.");
    if (!board_.has(ARENA_ORDERS) && bot_.choose == nullptr)
      throw std::invalid_argument("the bot has no choose function.");
    if (std::max(bot_.max_seats, 2) < board_.seats())
      throw std::invalid_argument("this game has " + seats +
                                  " seats. Set the bot's max_seats to that.");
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

  void take_turn() {
    if (board_.to_act() == ARENA_CHANCE) return show(board_.play_chance());
    if (setup_.log) print_position();  // the first, or one that chance has made
    const bool has_orders = board_.has(ARENA_ORDERS);
    auto moves = no_moves();
    orders_ = {};
    if (board_.is_to_act(mine_.number()) && has_orders) {
      ++times_asked_;
      orders_[index_of(mine_)] = mine_.ask_for_orders(
          [this](Move* orders) { return bot_.give_orders(self_.get(), mine_.turn(), orders); });
    } else if (board_.is_to_act(mine_.number())) {
      moves[index_of(mine_)] = ask_bot();
    }
    if (!is_playing()) return;
    for (auto& rival : rivals_) {
      if (!board_.is_to_act(rival.number())) continue;
      if (has_orders) {
        orders_[index_of(rival)] = rival.ask_for_orders(
            [&](Move* orders) { return rival.opponent.give_orders(rival.own_turn, orders); });
      } else {
        moves[index_of(rival)] = rival.ask([&] { return rival.opponent(rival.own_turn); });
      }
      if (!rival.fault.empty()) throw std::invalid_argument("the opponent " + rival.fault + ".");
    }
    show(has_orders ? board_.play(orders_) : board_.play(moves));
  }

  void show(const Moves& moves) {
    for (auto& rival : rivals_) rival.see(moves);
    const auto seen = mine_.see(moves);
    if (setup_.log && moves != no_moves()) print(moves);
    const bool has_new_view = mine_.update_view() && (bot_.flags & ARENA_OBSERVES_VIEW) != 0;
    if (is_playing() && bot_.observe != nullptr && (has_new_view || seen != no_moves()))
      mine_.tell([&] { bot_.observe(self_.get(), mine_.turn(), seen.data()); });
  }

  void print(const Moves& moves) {
    Texts parts;
    const auto add = [&](const Seat& seat, const std::string& who) {
      const Move move = moves[index_of(seat)];
      if (move == no_move) return;
      Texts names;
      for (const Move each : board_.has(ARENA_ORDERS) ? orders_[index_of(seat)] : std::vector{move})
        names.push_back(board_.move_names().at(static_cast<std::size_t>(each)));
      parts.push_back(who + ": " + list_of(names, " "));
    };
    add(mine_, "bot");
    for (const auto& rival : rivals_)
      add(rival, rivals_.size() == 1 ? "opponent" : "seat " + std::to_string(rival.number()));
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
    played.their_score = scores[index_of(rivals_.front())];
    for (const auto& rival : rivals_)
      played.their_score = std::max(played.their_score, scores[index_of(rival)]);
    played.my_moves = mine_.history.of(mine_.number());
    played.their_moves = mine_.history.of(rivals_.front().number());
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
  arena_bot bot_;
  Board board_;
  Values settings_;
  Block self_;
  Seat mine_;
  std::deque<Rival> rivals_;  // from the next seat on
  OrderLists orders_;         // of the latest turn
  std::int64_t times_asked_ = 0;
  std::string printed_;  // the latest position in the log
};

}  // namespace arena::kit::detail

#endif
