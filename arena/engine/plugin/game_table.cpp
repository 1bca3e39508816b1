#include "engine/plugin/game_table.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/quantity.hpp"
#include "base/words.hpp"
#include "engine/plugin/seats.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::plugin {
namespace {

constexpr std::int64_t max_state_size = mebibyte;
constexpr std::int64_t max_game_turns = 1'000'000'000'000;
constexpr std::int64_t max_grid_side = 1000;
constexpr std::int64_t max_picture_side = 10'000;
constexpr std::uint32_t known_game_flags = 2 * ARENA_ORDERS - 1;

template <class Number>
void require_range(const std::string& field, Number value, std::int64_t min, std::int64_t max) {
  if (std::cmp_less(value, min) || std::cmp_greater(value, max)) {
    const auto range = min == max ? grouped(max) : grouped(min) + " to " + grouped(max);
    throw Refusal(Verdict::incompatible, "Its measure function gives " + field + " = " +
                                             std::to_string(value) + ", and the arena needs " +
                                             range + ". See <arena/game.h>.");
  }
}

void require(bool met, const std::string& missing) {
  if (!met) throw Refusal(Verdict::incompatible, "It has " + missing + ". See <arena/game.h>.");
}

}  // namespace

void check_table(const arena_game& table) {
  const auto name = copy_text(table.name);
  const auto invalid_letter =
      lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_");
  require(!name.empty() && invalid_letter == std::string::npos,
          "no name of letters, digits, - and _");
  require(table.ranking <= ARENA_RANK_BY_PAYOFF, "an unknown ranking");
  require((table.flags & ~known_game_flags) == 0,
          "a flag that this arena does not know. It may need a newer arena");
  require((table.flags & ARENA_OPEN_INFORMATION) == 0 ||
              (table.flags & (ARENA_SECRETS | ARENA_PRIVATE_MOVES)) == 0,
          "both open information and secrets. Take one of these flags out");
  require(table.measure != nullptr, "no measure function");
  require(table.start != nullptr, "no start function");
  require(table.to_act != nullptr, "no to_act function");
  if ((table.flags & ARENA_ORDERS) != 0) {
    require(table.check_orders != nullptr, "no check_orders function");
    require(table.apply_orders != nullptr, "no apply_orders function");
    require(table.random_orders != nullptr, "no random_orders function");
  } else {
    require(table.legal_moves != nullptr, "no legal_moves function");
    require(table.apply != nullptr, "no apply function");
  }
  require(table.scores != nullptr, "no scores function");
  require(table.forfeit != nullptr, "no forfeit function");
}

void check_shape(const arena_shape& shape, const arena_game& table) {
  const bool has_chance = table.chance_weights != nullptr && table.apply_chance != nullptr;
  const std::int64_t grid_limit = table.cell != nullptr ? max_grid_side : 0;
  const bool has_orders = (table.flags & ARENA_ORDERS) != 0;
  const bool needs_view = has_orders && (table.flags & ARENA_OPEN_INFORMATION) == 0;
  require(!needs_view || table.view != nullptr, "orders, but neither a view nor open information");
  require_range("seats", shape.seats, 2, max_seats);
  require_range("state_size", shape.state_size, 1, max_state_size);
  require_range("view_size", shape.view_size, needs_view ? 1 : 0,
                table.view != nullptr ? max_state_size : 0);
  require_range("max_turns", shape.max_turns, 1, max_game_turns);
  require_range("move_count", shape.move_count, 1, max_moves);
  require_range("chance_count", shape.chance_count, 0, has_chance ? max_moves : 0);
  require_range("grid_rows", shape.grid_rows, 0, grid_limit);
  require_range("grid_columns", shape.grid_columns, 0, grid_limit);
  require_range("max_orders", shape.max_orders, has_orders ? 1 : 0, has_orders ? max_orders : 0);
  require_range("order_size", shape.order_size, 0, shape.max_orders);
  if (table.draw == nullptr) return;
  require_range("picture_width", shape.picture_width, 1, max_picture_side);
  require_range("picture_height", shape.picture_height, 1, max_picture_side);
}

arena_person person_of(const arena_game& table) {
  arena_person known{};
  const auto* given = static_cast<const arena_person*>(
      table.extension != nullptr ? table.extension(ARENA_PERSON_EXTENSION) : nullptr);
  if (given == nullptr) return known;
  std::memcpy(&known, given, std::min<std::size_t>(given->size, sizeof known));
  return known;
}

std::string rules_text(const std::string& game, const Settings& settings) {
  return game + (settings.empty() ? "" : ":" + settings_text(settings));
}

std::uint32_t description_capacity(const arena_shape& shape) {
  return static_cast<std::uint32_t>(4 * kibibyte) + 8 * shape.grid_rows * shape.grid_columns - 1;
}

}  // namespace arena::plugin
