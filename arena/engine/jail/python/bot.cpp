#include "engine/jail/python/bot.hpp"

#include <sys/mman.h>

#include <deque>

#include "base/error.hpp"
#include "engine/jail/python/turn.hpp"
#include "engine/jail/worker/failure_report.hpp"

namespace arena::jail::python {
namespace {

// A bot's state in one game. Each is a function, or None.
struct Functions {
  Object choose;
  Object observe;
  Object finish;
};

// Address space that is given back after an exception, which may be for lack of memory.
constexpr std::size_t reserve_size = 8 * mebibyte;
void* reserve = nullptr;

Object program_class;
Object program;

// The report ends the worker.
[[noreturn]] void report_exception() {
  munmap(reserve, reserve_size);
  PyObject* type = nullptr;
  PyObject* exception = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &exception, &traceback);
  PyErr_NormalizeException(&type, &exception, &traceback);
  if (traceback != nullptr) PyException_SetTraceback(exception, traceback);
  if (program) PyObject_CallMethod(program.get(), "report", "(O)", exception);
  give_up(PyErr_GivenExceptionMatches(type, PyExc_MemoryError) != 0 ? ARENA_OUT_OF_MEMORY
                                                                    : ARENA_FAILED,
          "an exception, which left Python unable to describe it");
}

auto call_bot(arena_turn* turn, auto call) {
  const BotCall scope(turn);
  try {
    return call();
  } catch (const Raised&) {
    report_exception();
  }
}

Functions& functions_in(void* self) { return *static_cast<Functions*>(self); }

// As for rand() in C, the seed owes nothing to the system's random numbers.
Object seed_from(const arena_random& stream) {
  return Object(PyLong_FromUnsignedLongLong(stream.words[0]));
}

void create_bot(void* self, arena_turn* turn) {
  call_bot(turn, [&] {
    const auto made = program["start"](turn_object(), seed_from(turn->random));
    new (self) Functions{made["choose"], made["observe"], made["finish"]};
  });
}

Object ask(const Object& choose) {
  if (!is_shared_worker) program["before_move"]();
  return choose(turn_object());
}

arena_move choose_move(void* self, arena_turn* turn) {
  return call_bot(turn, [&] {
    const auto& choose = functions_in(self).choose;
    const auto answer = ask(choose);
    if (PyLong_CheckExact(answer.get())) [[likely]]
      return small_integer_in(answer.get());
    return small_integer_in(program["move_in"](answer, choose).get());
  });
}

std::int32_t choose_orders(void* self, arena_turn* turn, arena_move* orders) {
  return call_bot(turn, [&] {
    const auto& choose = functions_in(self).choose;
    std::int32_t count = 0;
    for_each_item(program["orders_in"](ask(choose), choose).get(), [&](const Object& item) {
      if (count < turn->shape->max_orders) orders[count] = small_integer_in(item.get());
      ++count;
    });
    return count;
  });
}

void observe_moves(void* self, arena_turn* turn, const arena_move* moves) {
  const auto& observe = functions_in(self).observe;
  if (observe.get() == Py_None) return;
  call_bot(turn, [&] {
    observe(turn_object(), tuple_of(turn->seats, [&](auto seat) { return integer(moves[seat]); }));
  });
}

void finish_game(void* self, arena_turn* turn, const arena_outcome* outcome) {
  const auto& finish = functions_in(self).finish;
  if (finish.get() == Py_None) return;
  call_bot(turn, [&] {
    const auto scores =
        tuple_of(turn->seats, [&](auto seat) { return integer(outcome->scores[seat]); });
    finish(turn_object(), program["outcome"](integer(outcome->result), scores));
  });
}

// A solo worker ends with its game. Freeing a large table first could take longer than a move may.
void destroy_bot(void* self, arena_turn* turn) {
  if (is_shared_worker) call_bot(turn, [&] { functions_in(self) = {}; });
}

bool has_used_generators() {
  return call_bot(nullptr, [] { return program["generators"]["were_used"]().get() == Py_True; });
}

const char* kept_text(const Object& object) {
  static std::deque<std::string> texts;
  return texts.emplace_back(text_in(object.get())).c_str();
}

arena_bot table_of_program() {
  static std::vector<arena_parameter> parameters;
  const auto declared = program["declared"];
  for_each_item(declared["parameters"].get(), [&](const Object& parameter) {
    parameters.push_back({.name = kept_text(parameter["name"]),
                          .type = static_cast<std::uint32_t>(integer_in(parameter["type"].get())),
                          .fallback = kept_text(parameter["default"])});
  });
  return {.games = kept_text(declared["games"]),
          .state_size = sizeof(Functions),
          .choose = choose_move,
          .observe = program["may_observe"].get() == Py_True ? observe_moves : nullptr,
          .create = create_bot,
          .finish = finish_game,
          .destroy = destroy_bot,
          .parameters = parameters.data(),
          .parameter_count = static_cast<std::int32_t>(parameters.size()),
          .max_seats = small_integer_in(declared["max_seats"].get()),
          .flags = ARENA_OBSERVES_VIEW,
          .give_orders = choose_orders};
}

}  // namespace

void prepare_bots(Object program_type) {
  program_class = std::move(program_type);
  reserve = mmap(nullptr, reserve_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (reserve == MAP_FAILED) throw std::bad_alloc();
}

LoadedBot load_bot(const Setup& setup, const plugin::DataIndex& files,
                   const plugin::Surroundings& surroundings) {
  const auto load = [&] {
    return call_bot(nullptr, [&] {
      const auto& items = files.items();
      const auto paths =
          list_of(std::ssize(items), [&](auto index) { return text(items[index].path); });
      program = program_class(text(setup.python_terms), paths);
      program[is_shared_worker ? "load_shared" : "load_solo"](seed_from(setup.stream));
      return table_of_program();
    });
  };
  static const plugin::Bot bot(load, surroundings);
  return {.bot = bot, .has_used_its_seed = has_used_generators};
}

std::vector<arena_move> numbers_of_orders(PyObject* orders) {
  std::vector<arena_move> numbers;
  for_each_item(program["game"]["numbers_of"](Object::borrowed(orders)).get(),
                [&](const Object& item) { numbers.push_back(small_integer_in(item.get())); });
  return numbers;
}

}  // namespace arena::jail::python
