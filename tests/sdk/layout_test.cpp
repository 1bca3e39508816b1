// The numbers here are the ABI on 64-bit systems. A change that fails one breaks every plugin.
#include <arena/bot.h>

#include "support/desk.hpp"

namespace arena::test {
namespace {

TEST(Layout, OfTheSmallStructuresIsFixed) {
  EXPECT_EQ(sizeof(arena_move), 4);
  EXPECT_EQ(sizeof(arena_score), 8);
  EXPECT_EQ(sizeof(arena_random), 32);
  EXPECT_THAT((std::array{offsetof(arena_prefix, magic), offsetof(arena_prefix, major),
                          offsetof(arena_prefix, size), sizeof(arena_prefix)}),
              ElementsAre(0, 4, 8, 16));
#define AT(field) offsetof(arena_parameter, field)
  EXPECT_THAT((std::array{AT(name), AT(type), AT(fallback), AT(summary), AT(minimum), AT(maximum),
                          sizeof(arena_parameter)}),
              ElementsAre(0, 8, 16, 24, 32, 40, 48));
#undef AT
#define AT(field) offsetof(arena_value, field)
  EXPECT_THAT((std::array{AT(name), AT(text), AT(numbers), AT(count), sizeof(arena_value)}),
              ElementsAre(0, 8, 16, 24, 32));
#undef AT
#define AT(field) offsetof(arena_settings, field)
  EXPECT_THAT((std::array{AT(size), AT(count), AT(values), sizeof(arena_settings)}),
              ElementsAre(0, 4, 8, 16));
#undef AT
#define AT(field) offsetof(arena_history, field)
  EXPECT_THAT(
      (std::array{AT(moves), AT(count), AT(mask), AT(stride), AT(width), sizeof(arena_history)}),
      ElementsAre(0, 8, 16, 24, 28, 32));
#undef AT
#define AT(field) offsetof(arena_outcome, field)
  EXPECT_THAT((std::array{AT(size), AT(result), AT(scores), sizeof(arena_outcome)}),
              ElementsAre(0, 4, 8, 16));
#undef AT
#define AT(field) offsetof(arena_cell, field)
  EXPECT_THAT((std::array{AT(size), AT(seat), AT(value), AT(text), sizeof(arena_cell)}),
              ElementsAre(0, 4, 8, 16, 48));
#undef AT
#define AT(field) offsetof(arena_shape, field)
  EXPECT_THAT(
      (std::array{AT(size), AT(seats), AT(state_size), AT(view_size), AT(max_turns), AT(move_count),
                  AT(chance_count), AT(grid_rows), AT(grid_columns), AT(max_orders), AT(order_size),
                  AT(picture_width), AT(picture_height), sizeof(arena_shape)}),
      ElementsAre(0, 4, 8, 16, 24, 32, 36, 40, 44, 48, 52, 56, 60, 64));
#undef AT
}

TEST(Layout, OfATurnIsFixed) {
#define AT(field) offsetof(arena_turn, field)
  EXPECT_THAT((std::array{AT(size),      AT(seat),          AT(seats),         AT(legal_count),
                          AT(legal),     AT(history),       AT(random),        AT(work_budget),
                          AT(game),      AT(game_settings), AT(settings),      AT(shape),
                          AT(rules),     AT(view),          AT(view_size),     AT(give_up),
                          AT(extension), AT(clock),         AT(random_orders), sizeof(arena_turn)}),
              ElementsAre(0, 4, 8, 12, 16, 24, 32, 64, 72, 80, 88, 96, 104, 112, 120, 128, 136, 144,
                          152, 160));
#undef AT
#define AT(field) offsetof(arena_clock, field)
  EXPECT_THAT((std::array{AT(size), AT(move_time), AT(first_move_time), AT(game_time),
                          AT(time_left), sizeof(arena_clock)}),
              ElementsAre(0, 8, 16, 24, 32, 40));
#undef AT
}

TEST(Layout, OfABotIsFixed) {
#define AT(field) offsetof(arena_bot, field)
  EXPECT_THAT(
      (std::array{AT(prefix), AT(games), AT(state_size), AT(choose), AT(observe), AT(create),
                  AT(finish), AT(destroy), AT(summary), AT(parameters), AT(parameter_count),
                  AT(extension), AT(max_seats), AT(flags), AT(give_orders), sizeof(arena_bot)}),
      ElementsAre(0, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 108, 112, 120));
#undef AT
}

TEST(Layout, OfAGameIsFixed) {
#define AT(field) offsetof(arena_game, field)
  EXPECT_THAT(
      (std::array{AT(prefix),         AT(name),        AT(summary),      AT(rules_version),
                  AT(ranking),        AT(flags),       AT(parameters),   AT(parameter_count),
                  AT(measure),        AT(start),       AT(to_act),       AT(legal_moves),
                  AT(apply),          AT(scores),      AT(forfeit),      AT(chance_weights),
                  AT(apply_chance),   AT(view),        AT(move_name),    AT(describe),
                  AT(cell),           AT(extension),   AT(remove_seat),  AT(deal_number),
                  AT(chance_seen_by), AT(revealed_to), AT(check_orders), AT(apply_orders),
                  AT(random_orders),  AT(draw),        AT(is_frame),     sizeof(arena_game)}),
      ElementsAre(0, 16, 24, 32, 36, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128, 136, 144,
                  152, 160, 168, 176, 184, 192, 200, 208, 216, 224, 232, 240, 248));
#undef AT
}

TEST(Layout, OfOrdersAndFiguresIsFixed) {
  EXPECT_THAT((std::array{offsetof(arena_orders, items), offsetof(arena_orders, count),
                          sizeof(arena_orders)}),
              ElementsAre(0, 8, 16));
#define AT(field) offsetof(arena_figure, field)
  EXPECT_THAT(
      (std::array{AT(kind), AT(id), AT(x), AT(y), AT(width), AT(height), AT(size), AT(outline),
                  AT(colour), AT(transparency), AT(text), sizeof(arena_figure)}),
      ElementsAre(0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 72));
#undef AT
}

TEST(Layout, OfTheExtensionsIsFixed) {
  EXPECT_THAT((std::array{offsetof(arena_person, size), offsetof(arena_person, spellings),
                          offsetof(arena_person, describe_for),
                          offsetof(arena_person, describe_for_spectators), sizeof(arena_person)}),
              ElementsAre(0, 8, 16, 24, 32));
  EXPECT_STREQ(ARENA_PERSON_EXTENSION, "person/1");
  EXPECT_STREQ(ARENA_LOG_EXTENSION, "log/1");
}

TEST(Layout, ConstantsAreFixed) {
  EXPECT_THAT((std::array{ARENA_ABI_MAJOR, ARENA_BOT_MAGIC, ARENA_GAME_MAGIC, ARENA_CHANCE,
                          ARENA_GAME_OVER}),
              ElementsAre(1, 0x544F4241, 0x4D414741, 0x80000000, 0));
  EXPECT_THAT((std::array{ARENA_NO_MOVE, ARENA_NO_SEAT, ARENA_LOSS, ARENA_DRAW, ARENA_WIN}),
              ElementsAre(-1, -1, -1, 0, 1));
  EXPECT_THAT(
      (std::array{ARENA_INTEGER, ARENA_REAL, ARENA_BOOLEAN, ARENA_TEXT, ARENA_MOVE, ARENA_LIST}),
      ElementsAre(1, 2, 3, 4, 5, 256));
  EXPECT_THAT((std::array{ARENA_RANK_BY_WINS, ARENA_RANK_BY_MARGIN, ARENA_RANK_BY_PAYOFF,
                          ARENA_OPEN_INFORMATION, ARENA_ROUNDS, ARENA_FIXED_MOVES, ARENA_FAILED,
                          ARENA_OUT_OF_MEMORY, ARENA_BAD_SETTINGS}),
              ElementsAre(0, 1, 2, 1, 2, 4, 0, 1, 2));
}

// The vectors come from a separate implementation of the two published algorithms, in Python.
TEST(RandomStream, GivesTheReferenceOutputOfXoshiro256StarStar) {
  arena_random stream{{1, 2, 3, 4}};
  for (const std::uint64_t expected : {11520UL, 0UL, 1509978240UL, 1215971899390074240UL,
                                       1216172134540287360UL, 607988272756665600UL}) {
    EXPECT_EQ(arena_random_next(&stream), expected);
  }
}

TEST(RandomStream, GivesTheReferenceNumbersBelowABoundAndDrawsNothingBelowZero) {
  arena_turn turn{};
  turn.random = {{0x0123456789abcdef, 0xfedcba9876543210, 0x0f1e2d3c4b5a6978, 0x8796a5b4c3d2e1f0}};
  constexpr int large = 1'500'000'000;  // so that three draws in ten are rejected
  std::vector<int> drawn;
  for (const int bound : {3, 3, 0, 3, -5, 7, 1000, 1000, large, large, large, large, INT32_MAX}) {
    drawn.push_back(arena_random_below(&turn, bound));
  }
  EXPECT_THAT(drawn, ElementsAre(1, 2, 0, 0, 0, 2, 372, 328, 538025529, 217387710, 1176038275,
                                 503513269, 744044892));
}

}  // namespace
}  // namespace arena::test
