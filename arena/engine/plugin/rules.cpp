#include "engine/plugin/rules.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::plugin {

static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= 16);

Rules::Rules(std::shared_ptr<const Game> game, Settings settings)
    : game_(std::move(game)), settings_(std::move(settings)) {
  shape_.size = sizeof shape_;
  if (const char* objection = table().measure(settings_.get(), &shape_)) {
    throw InputError(
        fmt::format("{} is no game: {}.", printable(text()), printable(copy_text(objection))));
  }
  check_shape(shape_, table());

  first_state_.resize(shape_.state_size);
  table().start(first_state_.data(), settings_.get());
  for (arena_move move = 0; move < shape_.move_count; ++move) {
    std::array<char, move_name_capacity + 1> name{};
    if (table().move_name != nullptr) {
      table().move_name(first_state_.data(), move, name.data(), move_name_capacity);
    }
    move_names_.push_back(name[0] != 0 ? normalised(name.data()) : std::to_string(move));
  }
  identity_ = Hasher("rules").text(text()).number(table().rules_version).finish();
}

std::string Rules::name_of(arena_move move) const {
  return move >= 0 && move < std::ssize(move_names_) ? move_names_[move] : std::to_string(move);
}

std::string Rules::name_of(const Choice& choice) const {
  if (!has(ARENA_ORDERS)) return name_of(choice.move);
  if (choice.move != std::ssize(choice.orders)) return counted(choice.move, "number");
  std::string text;
  for (int index = 0; index < choice.move; ++index) {
    if (index > 0) text += shape().order_size > 1 && index % shape().order_size == 0 ? ", " : " ";
    text += name_of(choice.orders[index]);
  }
  return fmt::format("[{}]", text);
}

}  // namespace arena::plugin
