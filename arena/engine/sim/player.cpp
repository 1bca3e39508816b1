#include "engine/sim/player.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::sim {

std::string Fault::account() const {
  auto text = when.empty() ? detail : fmt::format("{}\nThis happened {}.", detail, when);
  for (const auto& note : notes) text += "\n" + note;
  return text;
}

Fault illegal_move(const plugin::Rules& rules, std::span<const Move> legal, Move chosen,
                   plugin::Language language) {
  std::vector<std::string> names;
  for (const Move move : legal) {
    const auto& name = rules.move_names()[move];
    names.push_back(name == std::to_string(move) ? name : fmt::format("{} ({})", move, name));
  }
  return {Verdict::illegal_move,
          fmt::format("It played {}, and the legal moves were {}.\n"
                      "Pick one from {}, even if every move loses.",
                      chosen, listed(names), phrases_in(language).legal_moves)};
}

std::optional<std::string> objection_by_shape(const arena_shape& shape, const Choice& chosen) {
  const int order_size = std::max(shape.order_size, 1);
  if (chosen.move < 0 || chosen.move > shape.max_orders) {
    return fmt::format("the list has {}, and it may have 0 to {}",
                       counted(chosen.move / order_size, "order"),
                       grouped(shape.max_orders / order_size));
  }
  if (chosen.move % order_size != 0) return fmt::format("each order takes {} numbers", order_size);
  for (std::size_t index = 0; index < chosen.orders.size(); ++index) {
    const Move order = chosen.orders[index];
    if (order >= 0 && order < shape.move_count) continue;
    return fmt::format("item {} of the list, counted from 0, is {}, and it must be from 0 to {}",
                       index, order, shape.move_count - 1);
  }
  return std::nullopt;
}

std::optional<std::string> objection_to(const plugin::Rules& rules, std::string_view view, int seat,
                                        const Choice& chosen) {
  if (auto objection = objection_by_shape(rules.shape(), chosen)) return objection;
  const plugin::State aligned(view.begin(), view.end());
  const arena_orders orders{chosen.orders.data(), chosen.move};
  std::array<char, plugin::objection_capacity + 1> text{};
  rules.table().check_orders(aligned.data(), seat, &orders, text.data(),
                             plugin::objection_capacity);
  return text[0] == 0 ? std::nullopt : std::optional<std::string>(text.data());
}

Choice random_orders(const plugin::Rules& rules, std::string_view view, int seat,
                     arena_random& stream) {
  const auto room = rules.shape().max_orders;
  const plugin::State aligned(view.begin(), view.end());
  Orders written(room);
  const auto count =
      rules.table().random_orders(aligned.data(), seat, &stream, written.data(), room);
  return Choice::of_orders(written, count, room);
}

Fault illegal_orders(const plugin::Rules& rules, const Choice& chosen,
                     const std::string& objection) {
  constexpr int max_width = 200;
  auto detail = fmt::format("Its orders were illegal: {}.", printable(objection));
  if (!chosen.orders.empty())
    detail += fmt::format("\nIt gave {}.", cut_to_width(rules.name_of(chosen), max_width));
  return {Verdict::illegal_move, detail};
}

Answer AnswerList::add(Choice choice) {
  added_.moves.push_back(choice.move);
  added_.orders.push_back(std::move(choice.orders));
  return Answer::late(static_cast<std::uint32_t>(added_.moves.size() - 1));
}

Reply AnswerList::take_reply() {
  taken_ = std::exchange(added_, {});
  return {.moves = taken_.moves, .orders = taken_.orders};
}

std::optional<Fault> fault_on_creation(Player& player) {
  player.begin(0, 0, {{1, 2, 3, 4}});
  player.send();
  return player.receive().fault;
}

}  // namespace arena::sim
