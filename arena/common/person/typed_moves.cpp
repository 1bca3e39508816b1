#include "common/person/typed_moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>
#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::person {
namespace {

constexpr std::size_t max_listed_moves = 20;

constexpr const char* how_to_play =
    "Type a move's name, its first letters or its number, in any letter case, and press Enter.\n"
    "A wrong entry costs nothing, and there is no clock. To stop, type quit or press Ctrl-C.";

// A move with one of these names wins, because the moves are tried first.
bool asks_for_help(const std::string& entry) {
  return entry == "h" || entry == "help" || entry == "?";
}

// Returns "8" for "raise 8", and an empty text for "8" or "rock".
std::string number_in_name(const std::string& name) {
  const auto words = split(name, ' ');
  const auto number =
      std::ranges::find_if(words, [](auto& word) { return !word.empty() && is_digits(word); });
  return words.size() > 1 && number != words.end() ? *number : "";
}

// If so, a typed number means the number in a name, and never the move with that number.
bool has_numbers_in_names(const plugin::Rules& rules) {
  return std::ranges::any_of(rules.move_names(),
                             [](const auto& name) { return !number_in_name(name).empty(); });
}

// Returns the other ways in which the game lets a person type that move.
std::vector<std::string> spellings_of(const plugin::Rules& rules, sim::Move move) {
  std::array<char, kibibyte> text{};
  if (const auto write = rules.game().person().spellings) {
    write(rules.first_state().data(), move, text.data(), text.size() - 1);
  }
  return text[0] != 0 ? split(text.data(), ',') : std::vector<std::string>();
}

std::vector<sim::Move> all_moves(const plugin::Rules& rules) {
  std::vector<sim::Move> moves(rules.shape().move_count);
  std::iota(moves.begin(), moves.end(), 0);
  return moves;
}

std::string help_text(const plugin::Rules& rules, std::span<const sim::Move> legal) {
  std::vector<std::string> others;
  for (const auto move : legal) {
    const auto spellings = spellings_of(rules, move);
    if (!spellings.empty()) others.push_back(spellings[0] + " for " + rules.name_of(move));
  }
  const auto summary = rules.game().summary();
  return (summary.empty() ? "" : printable(summary) + ".\n") + how_to_play +
         (others.empty() ? "" : "\nYou can also type " + printable(listed(others)) + ".");
}

}  // namespace

bool asks_to_leave(const std::string& word) {
  return word == "q" || word == "quit" || word == "exit";
}

std::string moves_text(const plugin::Rules& rules, std::span<const sim::Move> moves) {
  const bool shows_numbers = !has_numbers_in_names(rules);
  std::vector<std::string> items;
  for (const auto move : moves) {
    const auto name = printable(rules.name_of(move));
    items.push_back(parse_number(name) || !shows_numbers ? name : fmt::format("{} {}", move, name));
  }
  if (const auto shown = shows_numbers ? max_listed_moves : 6; items.size() > max_listed_moves) {
    items[shown - 2] = "...";
    items.erase(items.begin() + static_cast<int>(shown) - 1, items.end() - 1);
  }
  return joined(items, ", ");
}

std::string hint_on_typing(const plugin::Rules& rules, std::span<const sim::Move> legal) {
  if (!rules.has(ARENA_ORDERS))
    return fmt::format("Moves: {}. Or help, or quit.", moves_text(rules, legal));
  const int size = rules.shape().order_size;
  return fmt::format("Orders{}, with spaces between: {}. Or none, random or quit.",
                     size > 1 ? fmt::format(" of {} words each", size) : "",
                     moves_text(rules, all_moves(rules)));
}

TypedMoves::TypedMoves(const plugin::Rules& rules)
    : rules_(rules), has_numbers_in_names_(has_numbers_in_names(rules)) {
  for (sim::Move move = 0; move < rules.shape().move_count; ++move) {
    const auto& name = rules.move_names()[move];
    if (name != std::to_string(move) || has_numbers_in_names_) by_name_.emplace(folded(name), move);
    if (const auto number = number_in_name(name); !number.empty()) by_name_.emplace(number, move);
    for (const auto& spelling : spellings_of(rules, move)) by_name_.emplace(folded(spelling), move);
  }
}

// A whole name comes before a number, because a game may name its moves 1, 2 and 3. The start of a
// name comes last.
std::vector<sim::Move> TypedMoves::moves_meant(const std::string& word) const {
  sim::Move number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  const bool is_number = error == std::errc() && end == word.data() + word.size();
  const bool is_name = by_name_.contains(word);
  if (is_number && !is_name && !has_numbers_in_names_ && number >= 0 &&
      number < rules_.shape().move_count) {
    return {number};
  }
  const bool is_command = word.size() > 1 && (asks_to_leave(word) || asks_for_help(word));
  const bool must_be_whole = is_name || is_number || is_command;
  std::set<sim::Move> moves;
  for (auto next = by_name_.lower_bound(word); next != by_name_.end(); ++next) {
    if (must_be_whole ? next->first != word : !next->first.starts_with(word)) break;
    moves.insert(next->second);
  }
  return {moves.begin(), moves.end()};
}

sim::Move TypedMoves::read_move(const std::string& entry, std::span<const sim::Move> legal,
                                bool hidden) const {
  const auto word = folded(entry);
  auto meant = moves_meant(word);
  if (meant.empty() && asks_for_help(word)) throw InputError(help_text(rules_, legal));
  const bool is_move = !meant.empty();
  std::erase_if(meant, [&](sim::Move move) { return !std::ranges::binary_search(legal, move); });
  if (meant.size() == 1) return meant[0];

  const auto choose = fmt::format("Type one of: {}.", moves_text(rules_, legal));
  // Even a typing mistake would show the other person which move was meant.
  if (hidden) throw InputError(fmt::format("That is not exactly one legal move. {}", choose));
  const auto typed = in_quotes(trimmed(entry));
  if (!meant.empty()) {
    throw InputError(
        fmt::format("{} could be any of {}. Type more of it.", typed, moves_text(rules_, meant)));
  }
  throw InputError(
      fmt::format("{} is not {}. {}", typed, is_move ? "legal now" : "a move", choose));
}

sim::Choice TypedMoves::read_orders(const std::string& entry, std::string_view view,
                                    int seat) const {
  auto line = folded(entry);
  if (asks_for_help(line) && !by_name_.contains(line))
    throw InputError(
        fmt::format("{}.\n{}", printable(rules_.game().summary()), hint_on_typing(rules_, {})));
  if (line == "random") {
    // The same position gives the same orders, so that a file of moves always plays the same game.
    auto stream = std::bit_cast<arena_random>(hash_of_bytes(view));
    return sim::random_orders(rules_, view, seat, stream);
  }
  std::ranges::replace(line, ',', ' ');
  sim::Orders orders;
  for (const auto& word : split(line == "none" ? "" : line, ' ')) {
    if (!word.empty()) orders.push_back(read_move(word, all_moves(rules_), false));
  }
  return sim::Choice::of_orders(orders);
}

sim::Choice TypedMoves::read(const std::string& entry, sim::Position position, int seat,
                             bool hidden) const {
  if (!rules_.has(ARENA_ORDERS))
    return {read_move(entry, position.question_for(seat).legal, hidden)};
  const auto view = position.view_for(seat);
  auto choice = read_orders(entry, view, seat);
  if (const auto objection = sim::objection_to(rules_, view, seat, choice))
    throw InputError(fmt::format("These orders are illegal: {}.", printable(*objection)));
  return choice;
}

}  // namespace arena::person
