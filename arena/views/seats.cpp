#include "views/seats.hpp"

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::views {

std::string versus(const std::vector<std::string>& names) {
  return joined({names.begin(), names.end() - 1}, ", ") +
         (names.size() == 2 ? " against " : " and ") + names.back();
}

std::string scores_text(std::span<const sim::Score> scores) {
  std::vector<std::string> texts;
  for (const auto score : scores) texts.push_back(grouped(score));
  return joined(texts, " to ");
}

std::string scores_text(std::span<const sim::Score> scores, const std::vector<std::string>& names) {
  if (scores.size() == 2) return scores_text(scores);
  std::vector<std::string> texts;
  texts.reserve(names.size());
  for (const auto& name : names)
    texts.push_back(printable(name) + " " + grouped(scores[texts.size()]));
  return joined(texts, "; ");
}

std::string move_name_in(const sim::Position& position, int seat, sim::Move move) {
  const auto& rules = position.rules();
  if (!rules.has(ARENA_ORDERS)) return rules.name_of(move);
  return rules.name_of(sim::Choice::of_orders(position.orders(seat)));
}

Json choice_json(const sim::Choice& choice, const plugin::Rules& rules) {
  return rules.has(ARENA_ORDERS) ? Json(choice.orders) : Json(choice.move);
}

}  // namespace arena::views
