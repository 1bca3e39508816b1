#include "features/classroom/reference_bots.hpp"

#include <algorithm>

namespace arena::classroom {
namespace {

// If a game has more moves than this, so many are tried, spread evenly over its list of moves.
constexpr std::size_t most_constant_moves = 11;

std::vector<std::string> trivial_bots(const plugin::Rules& rules) {
  const auto& moves = rules.move_names();
  const auto tried = std::min(moves.size(), most_constant_moves);
  std::vector<std::string> bots = {"random"};
  for (std::size_t index = 0; index < tried; ++index) {
    const auto move = tried == 1 ? 0 : index * (moves.size() - 1) / (tried - 1);
    // A move's name may contain characters that have a meaning in a bot's name. Then its number is
    // used.
    const bool is_word =
        std::ranges::all_of(moves[move], [](char c) { return c >= 'a' && c <= 'z'; });
    bots.push_back("fixed:move=" + (is_word ? moves[move] : std::to_string(move)));
  }
  return bots;
}

}  // namespace

std::vector<ReferenceResult> ReferenceBots::results(std::initializer_list<Category> categories,
                                                    Goal::Kind kind, const std::string& opponent) {
  std::vector<ReferenceResult> found;
  for (const auto category : categories) {
    for (const auto& [name, meetings] : meetings_of(category)) {
      const auto meeting = meeting_against(opponent, meetings).value();
      found.push_back(
          {name, meeting.value(kind), meeting.standard_error(meeting.sum_of_squares(kind))});
    }
  }
  std::ranges::stable_sort(found, std::greater(), &ReferenceResult::value);
  return found;
}

const Meetings& ReferenceBots::meetings_of(Category category) {
  if (!played_.contains(category)) {
    const auto& model = games_.usual().model;
    played_[category] = category == Category::trivial
                            ? games_.play_shipped(trivial_bots(games_.rules()))
                        : category == Category::house ? games_.play_house_bots()
                        : model.empty()               ? Meetings()
                                                      : games_.play_shipped({model});
  }
  return played_[category];
}

}  // namespace arena::classroom
