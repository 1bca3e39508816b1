#include "engine/jail/python/turn.hpp"

#include <fmt/core.h>

#include <vector>

#include "engine/jail/python/position.hpp"

namespace arena::jail::python {
namespace {

arena_turn* called_for = nullptr;
Object the_turn;
Object the_random;
// The bot may change these two, so each is made once in a call.
Object legal_list;
Object own_position;

Object seconds(std::int64_t microseconds) { return real(static_cast<double>(microseconds) / 1e6); }

Object get_seat(PyObject* /*self*/) { return integer(current_turn().seat); }
Object get_seats(PyObject* /*self*/) { return integer(current_turn().seats); }
Object get_moves_made(PyObject* /*self*/) { return integer(arena_moves_made(&current_turn())); }
Object get_random(PyObject* /*self*/) { return Object::borrowed(the_random.get()); }
Object get_work_budget(PyObject* /*self*/) { return integer(current_turn().work_budget); }
Object get_move_time(PyObject* /*self*/) { return seconds(arena_move_time(&current_turn())); }
Object get_game_time(PyObject* /*self*/) { return seconds(arena_game_time(&current_turn())); }
Object get_first_move_time(PyObject* /*self*/) {
  return seconds(arena_first_move_time(&current_turn()));
}
Object time_left(PyObject* /*self*/, Arguments /*none*/) {
  return seconds(arena_time_left(&current_turn()));
}

Object get_legal(PyObject* /*self*/) {
  const auto& turn = current_turn();
  if (!legal_list) legal_list = list_of_integers(std::span(turn.legal, turn.legal_count));
  return Object::borrowed(legal_list.get());
}

Object earlier_move(int seat, PyObject* back) {
  return integer(arena_seat_move(&current_turn(), seat, back != nullptr ? integer_in(back) : 0));
}
Object my_move(PyObject* /*self*/, Arguments arguments) {
  return earlier_move(current_turn().seat, arguments.named({"back"}, 0)[0]);
}
Object their_move(PyObject* /*self*/, Arguments arguments) {
  return earlier_move(arena_their_seat(&current_turn()), arguments.named({"back"}, 0)[0]);
}
Object move_of(PyObject* /*self*/, Arguments arguments) {
  const auto [seat, back] = arguments.named({"seat", "back"}, 1);
  return earlier_move(small_integer_in(seat), back);
}

Object history_of(int seat) {
  const auto& turn = current_turn();
  if (seat < 0 || seat >= turn.seats)
    raise(PyExc_IndexError, fmt::format("there is no seat {}", seat));
  const auto kept = std::min(turn.history[seat].count, turn.history[seat].mask + 1);
  return list_of(
      kept, [&](auto index) { return integer(arena_seat_move(&turn, seat, kept - 1 - index)); });
}
Object get_my_moves(PyObject* /*self*/) { return history_of(current_turn().seat); }
Object get_their_moves(PyObject* /*self*/) { return history_of(arena_their_seat(&current_turn())); }
Object moves_of(PyObject* /*self*/, Arguments arguments) {
  return history_of(small_integer_in(arguments.named({"seat"})[0]));
}

Object turn_cell(PyObject* /*self*/, Arguments arguments) {
  const auto& turn = current_turn();
  return cell_in(turn.rules != nullptr ? turn.view : nullptr, arguments);
}

Object get_position(PyObject* /*self*/) {
  const auto& turn = current_turn();
  if (turn.rules == nullptr)
    raise(PyExc_RuntimeError,
          fmt::format("{} is no open game, so it has no turn.position", turn.game));
  if (turn.view == nullptr) raise(PyExc_RuntimeError, "turn.position is there only in choose");
  if (!own_position) own_position = position_from(turn.view);
  return Object::borrowed(own_position.get());
}

Object get_view_bytes(PyObject* /*self*/) {
  const auto& turn = current_turn();
  return turn.view != nullptr ? bytes(turn.view, turn.view_size) : none();
}

Object random_numbers(PyObject* /*self*/, Arguments /*none*/) {
  auto& turn = current_turn();
  if (turn.random_orders == nullptr || turn.view == nullptr)
    raise(PyExc_RuntimeError, "turn.random_orders() is for choose, in a game of orders");
  std::vector<arena_move> numbers(turn.shape->max_orders);
  numbers.resize(arena_random_orders(&turn, numbers.data()));
  return list_of_integers(numbers);
}

std::int32_t draw_below(std::int64_t bound) {
  if (bound < 1 || bound > INT32_MAX)
    raise(PyExc_ValueError,
          fmt::format("the bound is {}, and must be from 1 to {}", bound, INT32_MAX));
  return arena_random_below(&current_turn(), static_cast<std::int32_t>(bound));
}
Object random_below(PyObject* /*self*/, Arguments arguments) {
  return integer(draw_below(integer_in(arguments.named({"bound"})[0])));
}
Object random_choice(PyObject* /*self*/, Arguments arguments) {
  auto* const items = arguments.named({"seq"})[0];
  const auto size = PySequence_Size(items);
  if (size < 0) throw Raised();
  if (size == 0) raise(PyExc_IndexError, "Cannot choose from an empty sequence");
  return Object(PySequence_GetItem(items, draw_below(size)));
}
Object random_bits(PyObject* /*self*/, Arguments /*none*/) {
  return Object(PyLong_FromUnsignedLongLong(arena_random_next(&current_turn().random)));
}
Object random_fraction(PyObject* /*self*/, Arguments /*none*/) {
  return real(static_cast<double>(arena_random_next(&current_turn().random) >> 11) * 0x1p-53);
}

// Returns the type's only object.
Object add_type(const Object& module, const char* name, const Object& type) {
  if (PyObject_SetAttrString(module.get(), name, type.get()) != 0) throw Raised();
  return make_object(type);
}

}  // namespace

BotCall::BotCall(arena_turn* turn) { called_for = turn; }

BotCall::~BotCall() {
  legal_list = {};
  own_position = {};
  called_for = nullptr;
}

arena_turn& current_turn() {
  if (called_for == nullptr) raise(PyExc_RuntimeError, "the game is over");
  return *called_for;
}

const Object& turn_object() { return the_turn; }

void add_turn_types(const Object& module) {
  static std::array methods = {method<my_move>("my_move"),
                               method<their_move>("their_move"),
                               method<move_of>("move_of"),
                               method<moves_of>("moves_of"),
                               method<turn_cell>("cell"),
                               method<time_left>("time_left"),
                               method<random_numbers>("_random_numbers"),
                               PyMethodDef{}};
  static std::array properties = {property<get_seat>("seat"),
                                  property<get_seats>("seats"),
                                  property<get_legal>("legal"),
                                  property<get_moves_made>("moves_made"),
                                  property<get_my_moves>("my_moves"),
                                  property<get_their_moves>("their_moves"),
                                  property<get_random>("random"),
                                  property<get_position>("position"),
                                  property<get_view_bytes>("view_bytes"),
                                  property<get_work_budget>("work_budget"),
                                  property<get_move_time>("move_time"),
                                  property<get_first_move_time>("first_move_time"),
                                  property<get_game_time>("game_time"),
                                  PyGetSetDef{}};
  static std::array random_methods = {method<random_below>("below"),
                                      method<random_choice>("choice"), method<random_bits>("_bits"),
                                      method<random_fraction>("random"), PyMethodDef{}};
  static std::array no_properties = {PyGetSetDef{}};
  the_turn = add_type(module, "Turn", make_type("arena.Turn", methods.data(), properties.data()));
  the_random = add_type(module, "Random",
                        make_type("arena.Random", random_methods.data(), no_properties.data()));
}

}  // namespace arena::jail::python
