#include "engine/jail/python/position.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <numeric>
#include <vector>

#include "engine/jail/python/bot.hpp"
#include "engine/jail/python/turn.hpp"

namespace arena::jail::python {
namespace {

// The game's state follows it.
struct alignas(16) Position {
  PyVarObject header;
  arena_seats to_act;

  void* state() { return this + 1; }
};

Object position_type;
Object cell_type;

Position& position_in(PyObject* object) { return *reinterpret_cast<Position*>(object); }
const arena_game& rules() { return *current_turn().rules; }
const arena_shape& shape() { return *current_turn().shape; }

Object copy_of(const void* state, arena_seats to_act) {
  const auto size = shape().state_size;
  auto copy = make_object(position_type, static_cast<Py_ssize_t>(size));
  position_in(copy.get()).to_act = to_act;
  std::memcpy(position_in(copy.get()).state(), state, size);
  return copy;
}

bool is_to_act(const Position& position, int seat) {
  return seat >= 0 && seat < ARENA_MAX_SEATS && (position.to_act & ARENA_SEAT(seat)) != 0;
}

// The result is valid until the next call.
std::span<const arena_move> legal_moves_of(Position& position, int seat) {
  if (!is_to_act(position, seat) || rules().legal_moves == nullptr) return {};
  static std::vector<arena_move> moves(shape().move_count);
  return std::span(moves).first(rules().legal_moves(position.state(), seat, moves.data()));
}

std::vector<std::uint64_t> weights_of(Position& position) {
  if (position.to_act != ARENA_CHANCE) return {};
  std::vector<std::uint64_t> weights(shape().chance_count);
  rules().chance_weights(position.state(), weights.data());
  return weights;
}

Object get_chances(PyObject* self) {
  const auto weights = weights_of(position_in(self));
  const auto total = static_cast<double>(std::reduce(weights.begin(), weights.end()));
  Object chances(PyDict_New());
  for (std::int64_t outcome = 0; outcome < std::ssize(weights); ++outcome) {
    if (weights[outcome] > 0 &&
        PyDict_SetItem(chances.get(), integer(outcome).get(),
                       real(static_cast<double>(weights[outcome]) / total).get()) != 0) {
      throw Raised();
    }
  }
  return chances;
}

Object get_legal_moves(PyObject* self) {
  auto& position = position_in(self);
  if (position.to_act == ARENA_CHANCE) return Object(PySequence_List(get_chances(self).get()));
  if (std::popcount(position.to_act) > 1)
    raise(PyExc_RuntimeError, "several seats move at once here, so use legal_for(seat)");
  return list_of_integers(legal_moves_of(position, std::countr_zero(position.to_act)));
}

Object legal_for(PyObject* self, Arguments arguments) {
  const int seat = small_integer_in(arguments.named({"seat"})[0]);
  return list_of_integers(legal_moves_of(position_in(self), seat));
}

Object get_to_act(PyObject* self) {
  const auto seats = position_in(self).to_act;
  return seats != ARENA_CHANCE && std::has_single_bit(seats) ? integer(std::countr_zero(seats))
                                                             : none();
}

Object get_seats_to_act(PyObject* self) {
  std::vector<int> seats;
  for (int seat = 0; seat < shape().seats; ++seat) {
    if (is_to_act(position_in(self), seat)) seats.push_back(seat);
  }
  return list_of_integers(seats);
}

Object get_is_over(PyObject* self) { return boolean(position_in(self).to_act == ARENA_GAME_OVER); }
Object get_is_chance(PyObject* self) { return boolean(position_in(self).to_act == ARENA_CHANCE); }
Object get_key(PyObject* self) { return bytes(position_in(self).state(), shape().state_size); }

Object get_scores(PyObject* self) {
  std::array<arena_score, ARENA_MAX_SEATS> scores{};
  rules().scores(position_in(self).state(), scores.data());
  return tuple_of(shape().seats, [&](auto seat) { return integer(scores[seat]); });
}

arena_cell cell_at(const void* state, std::int64_t row, std::int64_t column) {
  arena_cell cell{sizeof cell, ARENA_NO_SEAT, 0, {}};
  if (state != nullptr && row >= 0 && row < shape().grid_rows && column >= 0 &&
      column < shape().grid_columns)
    rules().cell(state, static_cast<std::int32_t>(row), static_cast<std::int32_t>(column), &cell);
  return cell;
}

Object position_cell(PyObject* self, Arguments arguments) {
  return cell_in(position_in(self).state(), arguments);
}

Object get_board(PyObject* self) {
  return tuple_of(shape().grid_rows, [&](auto row) {
    return tuple_of(shape().grid_columns, [&](auto column) {
      return integer(cell_at(position_in(self).state(), row, column).seat);
    });
  });
}

Object describe(PyObject* self, Arguments /*none*/) {
  std::string description(16384, '\0');
  if (rules().describe != nullptr) {
    rules().describe(position_in(self).state(), description.data(),
                     static_cast<std::uint32_t>(description.size()));
  }
  return text(description.c_str());
}

// The game's code may trust these, so each is checked as the host would.
arena_seats apply_orders(Position& position, std::span<PyObject* const> given) {
  std::array<std::vector<arena_move>, ARENA_MAX_SEATS> numbers;
  std::array<arena_orders, ARENA_MAX_SEATS> lists{};
  for (int seat = 0, next = 0; seat < shape().seats; ++seat) {
    if (!is_to_act(position, seat)) continue;
    numbers[seat] = numbers_of_orders(given[next++]);
    lists[seat] = {numbers[seat].data(), static_cast<std::int32_t>(numbers[seat].size())};
    const auto is_in_range = [](auto number) { return number >= 0 && number < shape().move_count; };
    if (lists[seat].count > shape().max_orders || !std::ranges::all_of(numbers[seat], is_in_range))
      raise(PyExc_ValueError, "there are too many orders, or a number in one is out of range");
    std::array<char, 256> objection{};
    rules().check_orders(position.state(), seat, &lists[seat], objection.data(),
                         objection.size() - 1);
    if (objection[0] != 0) raise(PyExc_ValueError, objection.data());
  }
  return rules().apply_orders(position.state(), lists.data());
}

arena_seats apply_turn(Position& position, std::span<PyObject* const> given) {
  if (position.to_act == ARENA_GAME_OVER)
    raise(PyExc_ValueError, "the game is over in this position");
  if (const int wanted = std::popcount(position.to_act); std::ssize(given) != wanted) {
    raise(PyExc_TypeError, fmt::format("give one move for each seat that is to act: {}, not {}",
                                       wanted, given.size()));
  }
  std::array<arena_move, ARENA_MAX_SEATS> moves{};
  moves.fill(ARENA_NO_MOVE);
  if (position.to_act == ARENA_CHANCE) {
    const auto outcome = small_integer_in(given[0]);
    const auto weights = weights_of(position);
    if (outcome < 0 || outcome >= std::ssize(weights) || weights[outcome] == 0)
      raise(PyExc_ValueError, fmt::format("chance cannot give {} in this position", outcome));
    return rules().apply_chance(position.state(), outcome, moves.data());
  }
  if (rules().apply == nullptr) return apply_orders(position, given);
  for (int seat = 0, next = 0; next < std::ssize(given); ++seat) {
    if (!is_to_act(position, seat)) continue;
    moves[seat] = small_integer_in(given[next++]);
    if (!std::ranges::binary_search(legal_moves_of(position, seat), moves[seat]))
      raise(PyExc_ValueError, fmt::format("{} is not a legal move in this position", moves[seat]));
  }
  return rules().apply(position.state(), moves.data());
}

Object play(PyObject* self, Arguments moves) {
  position_in(self).to_act = apply_turn(position_in(self), moves.all());
  return none();
}

Object copy(PyObject* self, Arguments /*none*/) {
  return copy_of(position_in(self).state(), position_in(self).to_act);
}

Object after(PyObject* self, Arguments moves) {
  auto next = copy(self, moves);
  play(next.get(), moves);
  return next;
}

}  // namespace

Object position_from(const void* state) { return copy_of(state, rules().to_act(state)); }

Object cell_in(const void* state, Arguments arguments) {
  const auto [row, column] = arguments.named({"row", "column"});
  const auto found = cell_at(state, integer_in(row), integer_in(column));
  Object cell(PyStructSequence_New(reinterpret_cast<PyTypeObject*>(cell_type.get())));
  PyStructSequence_SetItem(cell.get(), 0, integer(found.seat).release());
  PyStructSequence_SetItem(cell.get(), 1, integer(found.value).release());
  PyStructSequence_SetItem(cell.get(), 2,
                           text({found.text, strnlen(found.text, sizeof found.text)}).release());
  return cell;
}

void add_position_types(const Object& module) {
  static std::array methods = {method<play>("play"),
                               method<after>("after"),
                               method<copy>("copy"),
                               method<legal_for>("legal_for"),
                               method<position_cell>("cell"),
                               method<describe>("_describe"),
                               PyMethodDef{}};
  static std::array properties = {property<get_legal_moves>("legal"),
                                  property<get_to_act>("to_act"),
                                  property<get_seats_to_act>("seats_to_act"),
                                  property<get_is_over>("is_over"),
                                  property<get_is_chance>("is_chance"),
                                  property<get_chances>("chances"),
                                  property<get_scores>("scores"),
                                  property<get_board>("board"),
                                  property<get_key>("key"),
                                  PyGetSetDef{}};
  position_type =
      make_type("arena.Position", methods.data(), properties.data(), sizeof(Position), 1);
  static std::array<PyStructSequence_Field, 4> fields = {
      {{"seat", nullptr}, {"value", nullptr}, {"text", nullptr}}};
  // Early releases of Python 3.9 crash if this has no description.
  static PyStructSequence_Desc cell{"arena.Cell", "A square of a board", fields.data(), 3};
  cell_type = Object(reinterpret_cast<PyObject*>(PyStructSequence_NewType(&cell)));
  if (PyObject_SetAttrString(module.get(), "Position", position_type.get()) != 0 ||
      PyObject_SetAttrString(module.get(), "Cell", cell_type.get()) != 0) {
    throw Raised();
  }
}

}  // namespace arena::jail::python
