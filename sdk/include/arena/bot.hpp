// A bot as a class. C++17 or later, with or without exceptions.
//
//   struct Copycat {
//     arena::Move choose(arena::Turn& turn) {
//       return turn.moves_made() == 0 ? turn.random_move() : turn.their_move();
//     }
//   };
//   ARENA_BOT_CLASS(Copycat, "rps")
//
// One object is made for each game. These public members are optional:
//
//   explicit Copycat(arena::Turn& turn);
//   void observe(arena::Move mine, arena::Move theirs);  // arena::no_move if one did not move
//   void observe(arena::Turn& turn, const arena::Move* moves);  // by seat; also for a new view
//   void finish(const arena::Outcome& outcome);                 // may take the Turn& first
//   std::vector<Order> give_orders(arena::Turn& turn);  // in place of choose, in a game of orders
//   static constexpr int max_seats = 4;                 // without it, 2
//   static constexpr const char* summary = "...";
//   static constexpr arena::Parameter parameters[] = {{"lag", ARENA_INTEGER, "1", "...", 1, 9}};
//
// An exception that leaves any of them forfeits the game, and its message goes into the verdict.
#ifndef ARENA_BOT_HPP
#define ARENA_BOT_HPP

#include <arena/turn.hpp>
#include <exception>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

namespace arena::detail {

template <class Call>
void stop_exceptions([[maybe_unused]] arena_turn* turn, Call call) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    call();
  } catch (const std::bad_alloc&) {
    arena_give_up(turn, ARENA_OUT_OF_MEMORY, "std::bad_alloc");
  } catch (const std::exception& error) {
    arena_give_up(turn, ARENA_FAILED, (std::string("uncaught exception: ") + error.what()).c_str());
  } catch (...) {
    arena_give_up(turn, ARENA_FAILED, "uncaught exception");
  }
#else
  call();
#endif
}

template <class Bot>
using ObserveCall = decltype(std::declval<Bot&>().observe(no_move, no_move));
template <class Bot>
using ObserveAllCall =
    decltype(std::declval<Bot&>().observe(std::declval<Turn&>(), std::declval<const Move*>()));
template <class Bot>
using ObserveMember = decltype(&Bot::observe);
template <class Bot>
using FinishCall = decltype(std::declval<Bot&>().finish(std::declval<const Outcome&>()));
template <class Bot>
using FinishWithTurnCall =
    decltype(std::declval<Bot&>().finish(std::declval<Turn&>(), std::declval<const Outcome&>()));
template <class Bot>
using FinishMember = decltype(&Bot::finish);
template <class Bot>
using ChooseCall = decltype(std::declval<Bot&>().choose(std::declval<Turn&>()));
template <class Bot>
using GiveOrdersCall = decltype(std::declval<Bot&>().give_orders(std::declval<Turn&>()));
template <class Bot>
using MaxSeats = decltype(*(&Bot::max_seats));

// What lies at `self`. The Turn comes first, so that the bot may keep a reference to it.
template <class Bot>
class Seated {
 public:
  static constexpr arena_bot table(const char* games) {
    static_assert(alignof(Bot) <= 64, "a bot's class may be aligned to 64 bytes at most");
    auto table = begin_table<Bot, arena_bot>(ARENA_BOT_MAGIC);
    table.games = games;
    table.state_size = sizeof(Seated);
    table.create = create;
    if constexpr (Has<GiveOrdersCall, Bot>::value) table.give_orders = give_orders;
    if constexpr (Has<ChooseCall, Bot>::value || !Has<GiveOrdersCall, Bot>::value)
      table.choose = choose;
    if constexpr (Has<MaxSeats, Bot>::value) table.max_seats = Bot::max_seats;
    table.destroy = destroy;
    // A member with the right name and the wrong arguments would otherwise never be called.
    if constexpr (Has<ObserveCall, Bot>::value) {
      table.observe = observe;
    } else if constexpr (Has<ObserveAllCall, Bot>::value) {
      table.observe = observe_all;
      table.flags = ARENA_OBSERVES_VIEW;
    } else {
      static_assert(!Has<ObserveMember, Bot>::value,
                    "write: void observe(arena::Move mine, arena::Move theirs)");
    }
    if constexpr (Has<FinishCall, Bot>::value || Has<FinishWithTurnCall, Bot>::value) {
      table.finish = finish;
    } else {
      static_assert(!Has<FinishMember, Bot>::value,
                    "write: void finish(const arena::Outcome& outcome)");
    }
    return table;
  }

 private:
  explicit Seated(arena_turn* turn) : turn_(turn), bot_(make(turn_)) {}

  static Bot make([[maybe_unused]] Turn& turn) {
    if constexpr (!std::is_aggregate_v<Bot> && std::is_constructible_v<Bot, Turn&>) {
      return Bot(turn);
    } else {
      return Bot();
    }
  }

  static Seated& at(void* self) { return *static_cast<Seated*>(self); }

  static void ARENA_CALL create(void* self, arena_turn* turn) {
    stop_exceptions(turn, [&] { new (self) Seated(turn); });
  }

  static Move ARENA_CALL choose(void* self, arena_turn* turn) {
    Move move = no_move;
    stop_exceptions(turn, [&] { move = static_cast<Move>(at(self).bot_.choose(at(self).turn_)); });
    return move;
  }

  static std::int32_t ARENA_CALL give_orders(void* self, arena_turn* turn, Move* orders) {
    std::int32_t count = 0;
    stop_exceptions(turn, [&] {
      count =
          write_orders(at(self).bot_.give_orders(at(self).turn_), orders, turn->shape->max_orders);
    });
    return count;
  }

  static void ARENA_CALL observe_all(void* self, arena_turn* turn, const Move* moves) {
    stop_exceptions(turn, [&] { at(self).bot_.observe(at(self).turn_, moves); });
  }

  static void ARENA_CALL observe(void* self, arena_turn* turn, const Move* moves) {
    stop_exceptions(
        turn, [&] { at(self).bot_.observe(moves[turn->seat], moves[arena_their_seat(turn)]); });
  }

  static void ARENA_CALL finish(void* self, arena_turn* turn, const Outcome* outcome) {
    stop_exceptions(turn, [&] {
      if constexpr (Has<FinishCall, Bot>::value) {
        at(self).bot_.finish(*outcome);
      } else {
        at(self).bot_.finish(at(self).turn_, *outcome);
      }
    });
  }

  static void ARENA_CALL destroy(void* self, arena_turn* turn) {
    stop_exceptions(turn, [&] { at(self).~Seated(); });
  }

  Turn turn_;
  Bot bot_;
};

}  // namespace arena::detail

// Exports a class as a bot. `games` is "rps", "nim,connect4" or "*".
#define ARENA_BOT_CLASS(Class, games) \
  ARENA_DEFINE_CLASS_ENTRY(arena_bot, ::arena::detail::Seated<Class>::table(games))

#endif
