// Part of <arena/kit/play.hpp>: what a seat is told.
#ifndef ARENA_KIT_SEAT_HPP
#define ARENA_KIT_SEAT_HPP

#include <arena/kit/board.hpp>
#include <arena/kit/timer.hpp>

namespace arena::kit::detail {

// The moves that have taken effect. Bots reach as far back as they do in the arena.
class History {
 public:
  History() {
    for (std::size_t seat = 0; seat < 2; ++seat) {
      rings_[seat].reserve(reach);
      seats_[seat] = {reinterpret_cast<const unsigned char*>(rings_[seat].data()), 0, reach - 1,
                      sizeof(Move), sizeof(Move)};
    }
  }
  History(const History&) = delete;
  History& operator=(const History&) = delete;

  const arena_history* seats() const { return seats_.data(); }
  const std::vector<Move>& of(int seat) const { return whole_[static_cast<std::size_t>(seat)]; }

  void add(const Moves& moves) {
    for (std::size_t seat = 0; seat < 2; ++seat) {
      if (moves[seat] == no_move) continue;
      if (rings_[seat].size() < reach) rings_[seat].emplace_back();
      rings_[seat][whole_[seat].size() % reach] = moves[seat];
      whole_[seat].push_back(moves[seat]);
      ++seats_[seat].count;
    }
  }

 private:
  static constexpr std::size_t reach = 65536;

  std::array<std::vector<Move>, 2> rings_;
  std::array<std::vector<Move>, 2> whole_;
  std::array<arena_history, 2> seats_{};
};

class Seat {
 public:
  Seat(int number, const Board& board, const History& history, const arena_random& stream,
       const Setup& setup)
      : timer(setup),
        board_(board),
        clock_{sizeof(arena_clock), setup.move_time.count(), timer.first_move_limit().count(),
               setup.game_time.count(), time_left} {
    auto& turn = link_.turn;
    link_.seat = this;
    turn.size = sizeof turn;
    turn.seat = number;
    turn.seats = 2;
    turn.history = history.seats();
    turn.random = stream;
    turn.game = board.rules().name;
    turn.game_settings = board.settings();
    turn.settings = &no_settings_;
    turn.shape = &board.shape();
    turn.rules = board.is_open() ? &board.rules() : nullptr;
    turn.view_size = board.view_size();
    turn.give_up = give_up;
    turn.extension = extension;
    turn.clock = &clock_;
    turn.work_budget = setup.work_budget;
  }
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  int number() const { return link_.turn.seat; }
  arena_turn* turn() { return &link_.turn; }

  // Makes a call into the bot, and times it.
  template <class Call>
  void call(Call work) {
    timer.start();
    work();
    timer.stop();
    if (fault.empty() && has_time_limits) fault = timer.objection();
  }

  // The legal moves and the view are there only while `choose` runs.
  template <class Choose>
  Move ask(Choose choose) {
    const auto legal = board_.legal(number());
    auto view = board_.view_for(number());
    turn()->legal = legal.data();
    turn()->legal_count = static_cast<std::int32_t>(legal.size());
    turn()->view = board_.view_size() > 0 ? view.get() : nullptr;
    Move move = no_move;
    call([&] { move = choose(); });
    timer.end_move();
    turn()->legal = nullptr;
    turn()->legal_count = 0;
    turn()->view = nullptr;
    if (fault.empty()) fault = board_.objection_to(number(), move);
    return move;
  }

  Timer timer;
  bool has_time_limits = false;
  bool is_logged = false;
  // What it did to forfeit, as "gave up: ...". Empty until then.
  std::string fault;

 private:
  // Leads from the turn that a bot hands back to its seat.
  struct Link {
    arena_turn turn;
    Seat* seat;
  };

  static Seat& of(arena_turn* turn) { return *reinterpret_cast<Link*>(turn)->seat; }

  static void ARENA_CALL give_up(arena_turn* turn, std::uint32_t /*why*/, const char* reason) {
    if (!of(turn).fault.empty()) return;
    of(turn).fault = reason != nullptr ? std::string("gave up: ") + reason : "gave up";
  }

  static std::int64_t ARENA_CALL time_left(arena_turn* turn) {
    return of(turn).timer.left().count();
  }

  static const void* ARENA_CALL extension(arena_turn* turn, const char* name) {
    return of(turn).is_logged && std::strcmp(name, ARENA_LOG_EXTENSION) == 0 ? "" : nullptr;
  }

  const Board& board_;
  arena_clock clock_;
  arena_settings no_settings_{sizeof(arena_settings), 0, nullptr};
  Link link_{};
};

}  // namespace arena::kit::detail

#endif
