#include <arena/games/poker.h>

#include "support/by_hand.hpp"

namespace arena::test {
namespace {

constexpr sim::Move fold = POKER_FOLD;
constexpr sim::Move call = POKER_CALL;

// "As" is the ace of spades.
int card(const std::string& name) {
  return static_cast<int>(4 * std::string("23456789TJQKA").find(name[0]) +
                          std::string("cdhs").find(name[1]));
}

void deal_cards(ByHand& game, const std::string& names) {
  for (const auto& name : words_of(names)) game.deal({card(name)});
}

// The counts are the well-known ones, as in any table of poker probabilities.
TEST(Poker, HasTheKnownNumberOfEachKindOfHand) {
  std::array<int, 9> counts{};
  std::vector<bool> is_taken(9 << 20);
  std::array<std::int32_t, 5> cards{};
  const std::function<void(int, int)> pick = [&](int index, int lowest) {
    for (cards[index] = lowest; cards[index] < POKER_CARDS; ++cards[index]) {
      if (index < 4) {
        pick(index + 1, cards[index] + 1);
        continue;
      }
      const auto value = poker_value(cards.data(), 5);
      ++counts[poker_category(value)];
      is_taken[value] = true;
    }
  };
  pick(0, 0);
  EXPECT_THAT(counts,
              ElementsAre(1'302'540, 1'098'240, 123'552, 54'912, 10'200, 5'108, 3'744, 624, 40));
  EXPECT_EQ(std::count(is_taken.begin(), is_taken.end(), true), 7'462);
}

TEST(Poker, SevenCardsAreWorthTheirBestFive) {
  arena_random stream{{1, 2, 3, 4}};
  for (int hand = 0; hand < 5000; ++hand) {
    std::set<std::int32_t> drawn;
    while (drawn.size() < 7)
      drawn.insert(arena_random_next_below(&stream, hand % 2 == 0 ? 52 : 24));
    const std::vector seven(drawn.begin(), drawn.end());
    std::int32_t best = 0;
    for (int one = 0; one < 7; ++one) {
      for (int other = 0; other < one; ++other) {
        auto five = seven;
        five.erase(five.begin() + one);
        five.erase(five.begin() + other);
        best = std::max(best, poker_value(five.data(), 5));
      }
    }
    ASSERT_EQ(poker_value(seven.data(), 7), best) << testing::PrintToString(seven);
  }
}

TEST(Poker, HandsRankInTheUsualOrder) {
  std::vector<std::int32_t> values;
  for (const char* hand :
       {"Ac Kd Qh Js 9c", "2c 2d 5h 4s 3c", "2c 2d Ah 4s 3c", "3c 3d 2h 2s Ac", "4c 4d 2h 2s 3c",
        "2c 2d 2h 4s 3c", "Ac 2d 3h 4s 5c", "6c 2d 3h 4s 5c", "2c 3c 4c 5c 7c", "2c 2d 2h As Ac",
        "3c 3d 3h 2s 2c", "2c 2d 2h 2s 3c", "Ac 2c 3c 4c 5c", "Ac Kc Qc Jc Tc"}) {
    std::vector<std::int32_t> cards;
    for (const auto& name : words_of(hand)) cards.push_back(card(name));
    values.push_back(poker_value(cards.data(), 5));
  }
  EXPECT_EQ(std::ranges::adjacent_find(values, std::greater_equal()), values.end());
}

TEST(Poker, AShortStackWinsOnlyTheMainPot) {
  ByHand game("poker:seats=3,hands=1");
  game.deal({0, 1, 3});  // 50, 100 and 200 chips
  deal_cards(game, "As Ah Ks Kh Qs Qh");
  game.play({50, 100, call});
  deal_cards(game, "2c 7d 9c Jd 3h");
  EXPECT_THAT(game.position.scores(), ElementsAre(100, 0, -100));
  EXPECT_EQ(game.view<poker_view>(2).players[0].cards[0], card("As"));
}

TEST(Poker, ATieSharesThePotAndTheOddChipGoesAfterTheButton) {
  ByHand game("poker:seats=3,hands=1,equal_stacks=true");
  game.deal({3, 3, 3});
  deal_cards(game, "2c 3d 4c 5d 2d 3c");
  game.play({call, fold, call});
  for (const char* street : {"Ah Kh Qh", "Jh", "Th"}) {
    deal_cards(game, street);
    game.play({call, call});
  }
  EXPECT_THAT(game.position.scores(), ElementsAre(0, -1, 1));
  EXPECT_THAT(game.view<poker_view>(0).players[1].cards, testing::Each(POKER_NO_CARD));
}

TEST(Poker, ARaiseIsAtLeastTheLastAndAShortAllInDoesNotReopenTheBetting) {
  ByHand game("poker:seats=3,hands=1");
  game.deal({3, 0, 3});
  deal_cards(game, "As Ah Ks Kh Qs Qh");
  EXPECT_EQ(game.legal(0).at(2), 4);
  game.play({40});
  EXPECT_THAT(game.legal(1), ElementsAre(fold, call, 50));
  game.play({50});
  EXPECT_EQ(game.legal(2).at(2), 88);
  game.play({call});
  EXPECT_THAT(game.legal(0), ElementsAre(fold, call));
}

TEST(Poker, WithTwoPlayersTheButtonActsFirstOnlyBeforeTheFlop) {
  ByHand game("poker");
  game.deal_at_random(1);
  EXPECT_EQ(game.view<poker_view>(0).to_call, 1);
  game.play({call, call});
  game.deal_at_random(2);
  EXPECT_EQ(game.position.to_act(), ARENA_SEAT(1));
}

// Notes the cards that its seat holds in each hand.
class CardNoter : public Scripted {
 public:
  using Scripted::Scripted;
  void set_view(sim::Lane /*lane*/, std::string_view bytes) override {
    poker_view view{};
    bytes.copy(reinterpret_cast<char*>(&view), sizeof view);
    hands[view.hand] = std::to_array(view.players[view.seat].cards);
  }

  std::map<int, std::array<std::int32_t, 2>> hands;
};

TEST(Poker, EveryHandIsTheSameHoweverTheEarlierOnesWerePlayed) {
  CardNoter folder({fold});
  CardNoter caller({call});
  Scripted other({call});
  Scripted another({call});
  play("poker:hands=130", folder, other);
  play("poker:hands=130", caller, another);
  EXPECT_GT(caller.lanes[0].asked, 3 * folder.lanes[0].asked);
  EXPECT_EQ(folder.hands.size(), 131);
  EXPECT_EQ(folder.hands, caller.hands);
}

class Kuhn : public Desk {};

// Both seats play the equilibrium that Kuhn gave in 1950, with the first never bluffing.
TEST_F(Kuhn, IsWorthMinusOneEighteenthToTheFirstPlayer) {
  compile_cpp("kuhn.so", "#include \"" + (source_dir / "examples/kuhn/game.cpp").string() + "\"");
  const auto rules = rules_of(at("kuhn.so:hands=1"));
  // The chance of a bet, in thirds, with a jack, a queen and a king, after these moves.
  const std::map<std::string, std::array<int, 3>> thirds = {
      {"", {0, 0, 3}}, {"0", {1, 0, 3}}, {"1", {0, 1, 3}}, {"01", {0, 1, 3}}};
  std::array<int, 2> cards{};
  const std::function<double(const sim::Position&, const std::string&)> value_of =
      [&](const sim::Position& position, const std::string& moves) {
        if (position.to_act() == ARENA_GAME_OVER) return static_cast<double>(position.scores()[0]);
        const int seat = position.is_to_act(0) ? 0 : 1;
        double value = 0;
        for (const int move : {0, 1}) {
          auto next = position;
          next.apply(sim::Moves::of_seat(seat, move));
          const double bets = thirds.at(moves)[cards[seat]] / 3.0;
          value += (move == 1 ? bets : 1 - bets) * value_of(next, moves + std::to_string(move));
        }
        return value;
      };
  double total = 0;
  for (const auto& deal : {std::array{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}) {
    sim::Position position(*rules);
    for (const int dealt : cards = deal) position.apply_chance(dealt);
    total += value_of(position, "");
  }
  EXPECT_NEAR(total / 6, -1.0 / 18, 1e-12);
}

}  // namespace
}  // namespace arena::test
