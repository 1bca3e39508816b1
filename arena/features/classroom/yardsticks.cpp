#include "features/classroom/yardsticks.hpp"

#include <algorithm>

namespace arena::classroom {
namespace {

// A game with more moves has this many tried, from its first to its last.
constexpr std::size_t most_constant_moves = 11;

std::vector<std::string> mindless_bots(const plugin::Rules& rules) {
  const auto& moves = rules.move_names();
  const auto tried = std::min(moves.size(), most_constant_moves);
  std::vector<std::string> bots = {"random"};
  for (std::size_t index = 0; index < tried; ++index) {
    const auto move = tried == 1 ? 0 : index * (moves.size() - 1) / (tried - 1);
    // A move's name may hold signs that mean something else in a bot's name.
    const bool is_word =
        std::ranges::all_of(moves[move], [](char c) { return c >= 'a' && c <= 'z'; });
    bots.push_back("fixed:move=" + (is_word ? moves[move] : std::to_string(move)));
  }
  return bots;
}

}  // namespace

std::vector<Yardstick> Yardsticks::of(std::initializer_list<Group> groups, Goal::Kind kind,
                                      const std::string& opponent) {
  std::vector<Yardstick> found;
  for (const auto group : groups) {
    for (const auto& [name, meetings] : meetings_of(group)) {
      const auto meeting = meeting_against(opponent, meetings).value();
      found.push_back({name, meeting.value(kind), meeting.standard_error(meeting.scatter(kind))});
    }
  }
  std::ranges::stable_sort(found, std::greater(), &Yardstick::value);
  return found;
}

const Meetings& Yardsticks::meetings_of(Group group) {
  if (!played_.contains(group)) {
    const auto& model = games_.usual().model;
    played_[group] = group == Group::mindless ? games_.of_shipped(mindless_bots(games_.rules()))
                     : group == Group::house  ? games_.of_house_bots()
                     : model.empty()          ? Meetings()
                                              : games_.of_shipped({model});
  }
  return played_[group];
}

}  // namespace arena::classroom
