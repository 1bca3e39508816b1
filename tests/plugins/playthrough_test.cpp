// A playthrough is the game's settings, then for each turn a line that starts with "> " and holds
// each seat's move or orders (or "chance" and its outcome), followed by what the rules make of
// them. So any change of rules shows as a difference.
#include "base/words.hpp"
#include "support/by_hand.hpp"

namespace arena::test {
namespace {

std::string legal_text(const std::vector<sim::Move>& moves) {
  constexpr std::size_t max_listed = 20;
  std::string text;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const bool is_listed = moves.size() <= max_listed || index < 3 || index + 1 == moves.size();
    text += is_listed ? " " + std::to_string(moves[index]) : index == 3 ? " to" : "";
  }
  return text;
}

std::string position_text(ByHand& game) {
  const auto& position = game.position;
  auto text = position.description(ARENA_EVERYONE) + "\nscores";
  for (const auto score : position.scores()) text += " " + std::to_string(score);
  if (position.to_act() == ARENA_GAME_OVER) return text + "; over\n";
  if (position.to_act() == ARENA_CHANCE) return text + "; chance\n";
  for (int seat = 0; seat < position.rules().seats(); ++seat) {
    if (position.is_to_act(seat))
      text += "; seat " + std::to_string(seat) + ":" + legal_text(game.legal(seat));
  }
  return text + "\n";
}

void play_words(sim::Position& position, const Words& words) {
  sim::Moves moves;
  for (int seat = 0; seat < position.rules().seats(); ++seat) {
    if (words.at(seat + 1) == "-") continue;
    sim::Orders numbers;
    for (const auto& number : split(words[seat + 1], ',')) numbers.push_back(std::stoi(number));
    const bool has_orders = position.rules().has(ARENA_ORDERS);
    moves[seat] = has_orders ? 0 : numbers.at(0);
    if (has_orders) {
      EXPECT_EQ(position.take_orders(seat, sim::Choice::of_orders(numbers)), std::nullopt);
    }
  }
  position.apply(moves);
}

// A line that starts with ">> " is a turn whose position is left out, to keep the file short.
std::string replay(const Words& lines) {
  ByHand game(lines.at(0));
  std::string text = game.position.rules().text() + "\n";
  for (const auto& line : lines) {
    if (!line.starts_with("> ") && !line.starts_with(">> ")) continue;
    const auto words = words_of(line);
    if (words.at(1) == "chance") {
      game.deal({std::stoi(words.at(2))});
    } else {
      play_words(game.position, words);
    }
    text += line + "\n" + (words[0] == ">" ? position_text(game) : "");
  }
  return text;
}

class Playthrough : public testing::TestWithParam<std::string> {};

TEST_P(Playthrough, GoesAsRecorded) {
  const auto recorded =
      contents_of(source_dir / "tests/plugins/playthroughs" / (GetParam() + ".txt"));
  EXPECT_THAT(recorded, testing::EndsWith("; over\n"));
  EXPECT_EQ(replay(split(recorded, '\n')), recorded);
}

INSTANTIATE_TEST_SUITE_P(
    Shipped, Playthrough,
    testing::ValuesIn(admission::Catalogue(shipped_dir).names(admission::Kind::game)),
    [](const auto& game) { return game.param; });

}  // namespace
}  // namespace arena::test
