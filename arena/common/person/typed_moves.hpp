// Reads the moves and orders that a person types.
#pragma once

#include <map>
#include <span>
#include <string>

#include "engine/sim/position.hpp"

namespace arena::person {

bool asks_to_leave(const std::string& word);

// Returns a text such as "0 rock, 1 paper, 2 scissors".
std::string moves_text(const plugin::Rules& rules, std::span<const sim::Move> moves);
// Returns a line that says what the person may type. `legal` is empty in a game of orders.
std::string hint_on_typing(const plugin::Rules& rules, std::span<const sim::Move> legal);

class TypedMoves {
 public:
  explicit TypedMoves(const plugin::Rules& rules);

  // Returns a legal choice. Otherwise it throws InputError, with help if that was asked for. If
  // `hidden` is set, another person can read the message.
  sim::Choice read(const std::string& entry, sim::Position position, int seat, bool hidden) const;

 private:
  std::vector<sim::Move> moves_meant(const std::string& word) const;
  sim::Move read_move(const std::string& entry, std::span<const sim::Move> legal,
                      bool hidden) const;
  sim::Choice read_orders(const std::string& entry, std::string_view view, int seat) const;

  const plugin::Rules& rules_;
  // The moves by each name and spelling that a person may type. The keys are folded.
  std::multimap<std::string, sim::Move> by_name_;
  bool has_numbers_in_names_;
};

}  // namespace arena::person
