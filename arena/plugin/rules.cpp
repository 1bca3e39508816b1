#include "plugin/rules.hpp"

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "plugin/verdict.hpp"

namespace arena::plugin {
namespace {

static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= 16);

constexpr std::int64_t largest_state = mebibyte;
constexpr std::int64_t most_turns = 1'000'000'000'000;
constexpr std::int64_t widest_grid = 1000;

template <class Number>
void require_range(const std::string& field, Number value, std::int64_t least, std::int64_t most) {
  if (std::cmp_less(value, least) || std::cmp_greater(value, most)) {
    const auto range = least == most ? grouped(most) : grouped(least) + " to " + grouped(most);
    throw Refusal(Verdict::incompatible, "Its measure function gives " + field + " = " +
                                             std::to_string(value) + ", and the arena needs " +
                                             range + ". See <arena/game.h>.");
  }
}

void check_shape(const arena_shape& shape, const arena_game& table) {
  const bool has_chance = table.chance_weights != nullptr && table.apply_chance != nullptr;
  const std::int64_t grid_limit = table.cell != nullptr ? widest_grid : 0;
  require_range("seats", shape.seats, seat_count, seat_count);
  require_range("state_size", shape.state_size, 1, largest_state);
  require_range("view_size", shape.view_size, 0, table.view != nullptr ? largest_state : 0);
  require_range("max_turns", shape.max_turns, 1, most_turns);
  require_range("move_count", shape.move_count, 1, most_moves);
  require_range("chance_count", shape.chance_count, 0, has_chance ? most_moves : 0);
  require_range("grid_rows", shape.grid_rows, 0, grid_limit);
  require_range("grid_columns", shape.grid_columns, 0, grid_limit);
}

}  // namespace

Rules::Rules(std::shared_ptr<const Game> game, Settings settings)
    : game_(std::move(game)), settings_(std::move(settings)) {
  shape_.size = sizeof shape_;
  if (const char* objection = table().measure(settings_.get(), &shape_)) {
    throw InputError(printable(text()) + " is no game: " + printable(copy_text(objection)) + ".");
  }
  check_shape(shape_, table());

  first_state_.resize(shape_.state_size);
  table().start(first_state_.data(), settings_.get());
  for (arena_move move = 0; move < shape_.move_count; ++move) {
    std::array<char, 64> name{};
    if (table().move_name != nullptr) {
      table().move_name(first_state_.data(), move, name.data(), name.size() - 1);
    }
    move_names_.push_back(name[0] != 0 ? normalised(name.data()) : std::to_string(move));
  }
  identity_ = Hasher("rules").text(text()).number(table().rules_version).finish();
}

std::string Rules::name_of(arena_move move) const {
  return move >= 0 && move < std::ssize(move_names_) ? move_names_[move] : std::to_string(move);
}

std::vector<std::string> Rules::spellings_of(arena_move move) const {
  std::array<char, kibibyte> text{};
  if (const auto write = game_->person().spellings) {
    write(first_state_.data(), move, text.data(), text.size() - 1);
  }
  return text[0] != 0 ? split(text.data(), ',') : std::vector<std::string>();
}

std::string Rules::text() const {
  return game_->name() + (settings().empty() ? "" : ":" + settings_text(settings()));
}

}  // namespace arena::plugin
