// Parameters, for bots and games that are written as classes. C++17 or later.
#ifndef ARENA_PARAMETERS_HPP
#define ARENA_PARAMETERS_HPP

#include <arena/parameters.h>

#include <cstdint>
#include <iterator>
#include <string_view>
#include <type_traits>
#include <vector>

namespace arena {

using Move = arena_move;
using Score = arena_score;
using Parameter = arena_parameter;

inline constexpr Move no_move = ARENA_NO_MOVE;

// The values of a plugin's parameters. An unknown name reads as zero or empty.
class Settings {
 public:
  explicit Settings(const arena_settings* settings) : settings_(settings) {}

  // An integer, real, boolean or move: get<int>("order").
  template <class Number>
  Number get(const char* name) const {
    return static_cast<Number>(arena_real(settings_, name));
  }

  template <class Number>
  std::vector<Number> list(const char* name) const {
    std::vector<Number> items;
    const arena_value* value = arena_find(settings_, name);
    for (std::int32_t index = 0; value != nullptr && index < value->count; ++index) {
      items.push_back(static_cast<Number>(value->numbers[index]));
    }
    return items;
  }

  std::string_view text(const char* name) const {
    const arena_value* value = arena_find(settings_, name);
    return value != nullptr ? value->text : "";
  }

 private:
  const arena_settings* settings_;
};

// Nothing in `detail` is for plugins to use: it may change in any release.
namespace detail {

template <template <class> class Expression, class Class, class = void>
struct Has : std::false_type {};
template <template <class> class Expression, class Class>
struct Has<Expression, Class, std::void_t<Expression<Class>>> : std::true_type {};

// Only static members count: an ordinary field may have any name.
template <class Class>
using Summary = decltype(*(&Class::summary));
template <class Class>
using Parameters = decltype(*(&Class::parameters));

// Fills in what the tables of bots and games have in common.
template <class Class, class Table>
constexpr Table begin_table(std::uint32_t magic) {
  Table table{};
  table.prefix = {magic, ARENA_ABI_MAJOR, sizeof(Table), 0U};
  if constexpr (Has<Summary, Class>::value) table.summary = Class::summary;
  if constexpr (Has<Parameters, Class>::value) {
    table.parameters = std::data(Class::parameters);
    table.parameter_count = static_cast<std::int32_t>(std::size(Class::parameters));
  }
  return table;
}

}  // namespace detail
}  // namespace arena

#define ARENA_DEFINE_CLASS_ENTRY(type, ...)                       \
  extern "C" ARENA_EXPORT const type* ARENA_CALL type##_entry();  \
  extern "C" ARENA_EXPORT const type* ARENA_CALL type##_entry() { \
    static constexpr type arena_table = __VA_ARGS__;              \
    return &arena_table;                                          \
  }

#endif
