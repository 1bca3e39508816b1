#include "base/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena {
namespace {

// Counts the insertions, deletions, changes and swaps of neighbouring letters.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      auto& best = cost[i][j];
      if (i == 0 || j == 0) {
        best = i + j;
        continue;
      }
      const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
      best = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        best = std::min(best, cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[from.size()][to.size()];
}

}  // namespace

std::optional<std::string> nearest_spelling(std::string_view typed,
                                            const std::vector<std::string>& known) {
  constexpr std::size_t max_length = 100;
  const std::string word = lower_case(typed.substr(0, max_length));
  std::optional<std::string> nearest;
  std::size_t min_distance = max_length;
  for (const auto& candidate : known) {
    const auto distance = edit_distance(word, lower_case(candidate.substr(0, max_length)));
    if (distance < min_distance && 2 * distance <= std::max(word.size(), candidate.size())) {
      min_distance = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string unknown_word(std::string_view noun, std::string_view typed,
                         const std::vector<std::string>& known) {
  auto message = fmt::format("unknown {} {}.", noun, in_quotes(typed));
  if (known.empty()) return message + " There are none; leave it out.";
  if (const auto nearest = nearest_spelling(typed, known)) {
    message += fmt::format(" Did you mean {}?", in_quotes(*nearest));
  }
  return fmt::format("{} Choose from: {}.", message, printable(listed(known, 30)));
}

}  // namespace arena
