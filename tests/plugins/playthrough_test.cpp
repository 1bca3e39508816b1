// A playthrough is the game's settings, then for each turn a line that starts with "> " and holds
// both seats' moves (or "chance" and its outcome), followed by what the rules make of them. So any
// change of rules shows as a difference.
#include "base/words.hpp"
#include "support/scripted.hpp"

namespace arena::test {
namespace {

std::string position_text(const plugin::Rules& rules, const plugin::State& state) {
  const auto& game = rules.table();
  std::array<char, 4096> description{};
  game.describe(state.data(), description.data(), description.size());
  sim::BySeat<sim::Score> scores{};
  game.scores(state.data(), scores.data());
  auto text = description.data() +
              ("\nscores " + std::to_string(scores[0]) + " " + std::to_string(scores[1]));

  const arena_seats actors = game.to_act(state.data());
  if (actors == ARENA_GAME_OVER) return text + "; over\n";
  if (actors == ARENA_CHANCE) return text + "; chance\n";
  for (const int seat : {0, 1}) {
    if ((actors & ARENA_SEAT(seat)) == 0) continue;
    std::vector<sim::Move> moves(rules.shape().move_count);
    moves.resize(game.legal_moves(state.data(), seat, moves.data()));
    text += "; seat " + std::to_string(seat) + ":";
    for (const auto move : moves) text += " " + std::to_string(move);
  }
  return text + "\n";
}

std::string replay(const Words& lines) {
  const auto rules = rules_of(lines.at(0));
  auto state = rules->first_state();
  std::string text = rules->text() + "\n";
  for (const auto& line : lines) {
    if (!line.starts_with("> ")) continue;
    const auto words = words_of(line);
    const auto move = [&](int index) {
      return words.at(index) == "-" ? ARENA_NO_MOVE : std::stoi(words[index]);
    };
    if (words.at(1) == "chance") {
      sim::BySeat<sim::Move> effects = {ARENA_NO_MOVE, ARENA_NO_MOVE};
      rules->table().apply_chance(state.data(), move(2), effects.data());
    } else {
      sim::BySeat<sim::Move> moves = {move(1), move(2)};
      rules->table().apply(state.data(), moves.data());
    }
    text += line + "\n" + position_text(*rules, state);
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
