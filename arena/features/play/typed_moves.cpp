#include "features/play/typed_moves.hpp"

#include <charconv>
#include <set>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::play {
namespace {

std::optional<sim::Move> whole_number(const std::string& text) {
  sim::Move number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

}  // namespace

std::vector<std::string> spellings_of(const plugin::Rules& rules, sim::Move move) {
  std::array<char, kibibyte> text{};
  if (const auto write = rules.game().person().spellings) {
    write(rules.first_state().data(), move, text.data(), text.size() - 1);
  }
  return text[0] != 0 ? split(text.data(), ',') : std::vector<std::string>();
}

TypedMoves::TypedMoves(const plugin::Rules& rules) : move_count_(rules.shape().move_count) {
  for (sim::Move move = 0; move < move_count_; ++move) {
    const auto& name = rules.move_names()[move];
    if (name != std::to_string(move)) spellings_.emplace(folded(name), move);
    for (const auto& spelling : spellings_of(rules, move))
      spellings_.emplace(folded(spelling), move);
  }
}

std::vector<sim::Move> TypedMoves::named(const std::string& entry) const {
  std::set<sim::Move> moves;
  for (auto [next, end] = spellings_.equal_range(entry); next != end; ++next) {
    moves.insert(next->second);
  }
  // A game may name its moves 1, 2, 3, and then the name is what the person sees.
  const auto number = whole_number(entry);
  if (moves.empty() && number && *number >= 0 && *number < move_count_) moves.insert(*number);
  return {moves.begin(), moves.end()};
}

std::vector<sim::Move> TypedMoves::begun(const std::string& entry) const {
  if (whole_number(entry)) return {};
  std::set<sim::Move> moves;
  for (auto next = spellings_.lower_bound(entry);
       next != spellings_.end() && next->first.starts_with(entry); ++next) {
    moves.insert(next->second);
  }
  return {moves.begin(), moves.end()};
}

}  // namespace arena::play
