// Part of <arena/kit/play.hpp>: what a seat is told.
#ifndef ARENA_KIT_SEAT_HPP
#define ARENA_KIT_SEAT_HPP

#include <arena/kit/board.hpp>
#include <arena/kit/timer.hpp>

namespace arena::kit::detail {

// The moves that have taken effect. Bots reach as far back as they do in the arena.
class History {
 public:
  explicit History(int seats) {
    for (std::size_t seat = 0; seat < static_cast<std::size_t>(seats); ++seat) {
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
    for (std::size_t seat = 0; seat < moves.size(); ++seat) {
      if (moves[seat] == no_move) continue;
      if (rings_[seat].size() < reach) rings_[seat].emplace_back();
      rings_[seat][whole_[seat].size() % reach] = moves[seat];
      whole_[seat].push_back(moves[seat]);
      ++seats_[seat].count;
    }
  }

 private:
  static constexpr std::size_t reach = 65536;

  std::array<std::vector<Move>, ARENA_MAX_SEATS> rings_;
  std::array<std::vector<Move>, ARENA_MAX_SEATS> whole_;
  std::array<arena_history, ARENA_MAX_SEATS> seats_{};
};

class Seat {
 public:
  Seat(int number, const Board& board, const arena_random& stream, const Setup& setup)
      : timer(setup),
        history(board.seats()),
        board_(board),
        shown_view_(board.view_size()),
        clock_{sizeof(arena_clock), setup.move_time.count(), timer.first_move_limit().count(),
               setup.game_time.count(), time_left} {
    auto& turn = link_.turn;
    link_.seat = this;
    turn.size = sizeof turn;
    turn.seat = number;
    turn.seats = board.seats();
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
    turn.random_orders = board.rules().random_orders;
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

  // As `call`, for observe and finish.
  template <class Call>
  void tell(Call work) {
    auto view = shown_view_;
    turn()->view = board_.has(ARENA_SECRETS) && board_.view_size() > 0 ? view.get() : nullptr;
    call(work);
    turn()->view = nullptr;
  }

  // With ARENA_SECRETS, returns true if the seat's view is not what it was at the last call.
  bool update_view() {
    if (!board_.has(ARENA_SECRETS)) return false;
    return !(std::exchange(shown_view_, board_.view_for(number())) == shown_view_);
  }

  // Returns those of the moves that this seat may know, and adds them to its history.
  Moves see(Moves moves) {
    for (int seat = 0; seat < board_.seats() && board_.has(ARENA_PRIVATE_MOVES); ++seat) {
      if (seat != number()) moves[static_cast<std::size_t>(seat)] = no_move;
    }
    history.add(moves);
    return moves;
  }

  // The legal moves are there only while `choose` runs.
  template <class Choose>
  Move ask(Choose choose) {
    const auto legal = board_.legal(number());
    turn()->legal = legal.data();
    turn()->legal_count = static_cast<std::int32_t>(legal.size());
    const Move move = answer_of(choose);
    turn()->legal = nullptr;
    turn()->legal_count = 0;
    if (fault.empty()) fault = board_.objection_to(number(), move);
    return move;
  }

  template <class GiveOrders>
  std::vector<Move> ask_for_orders(GiveOrders give_orders) {
    // As in the arena, a list that is a little too long harms nothing.
    std::vector<Move> orders(2 * static_cast<std::size_t>(board_.shape().max_orders));
    const auto count = answer_of([&] { return give_orders(orders.data()); });
    if (fault.empty()) fault = board_.objection_to(number(), orders, count);
    orders.resize(fault.empty() ? static_cast<std::size_t>(count) : 0);
    return orders;
  }

  Timer timer;
  History history;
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

  template <class Answer>
  std::int32_t answer_of(Answer answer) {
    auto view = board_.view_for(number());
    turn()->view = board_.view_size() > 0 ? view.get() : nullptr;
    std::int32_t given = no_move;
    call([&] { given = answer(); });
    timer.end_move();
    turn()->view = nullptr;
    return given;
  }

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
  Block shown_view_;
  arena_clock clock_;
  arena_settings no_settings_{sizeof(arena_settings), 0, nullptr};
  Link link_{};
};

}  // namespace arena::kit::detail

#endif
