#include "support/desk.hpp"

namespace arena::test {
namespace {

using ClassLayer = Desk;

TEST_F(ClassLayer, AClassNeedsOnlyChooseAndNoExceptions) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.hpp>
    struct Paper {
      int parameters[2], summary;  // ordinary fields, despite their names
      int choose(arena::Turn&) { return 1 + summary + parameters[0]; }
    };
    ARENA_BOT_CLASS(Paper, "nim, rps"))",
              words_of("-std=c++17 -fno-exceptions -Wall -Wextra -Wpedantic -Werror"));
  EXPECT_EQ(json("match bot.so fixed --game rps --games 1")["bots"][0]["score"], 1000);
}

TEST_F(ClassLayer, ParametersReachTheConstructorAndMovesReachObserve) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.hpp>
    #include <cassert>
    struct Follower {
      static constexpr arena::Parameter parameters[] = {
          {"shift", ARENA_INTEGER, "0", "", 0, 2}, {"first", ARENA_MOVE, "rock"},
          {"word", ARENA_TEXT, "none"}, {"mix", ARENA_REAL | ARENA_LIST, "1"}};
      explicit Follower(arena::Turn& given) : turn(given), next(turn.settings().get<int>("first")) {
        assert(turn.settings().text("word") == "a/b" && turn.game() == "rps");
        assert((turn.settings().list<double>("mix") == std::vector{0.5, -2.0}));
      }
      arena::Move choose(arena::Turn&) { return next; }
      void observe(arena::Move mine, arena::Move theirs) {
        assert(mine == next && theirs == turn.their_move());
        next = (theirs + turn.settings().get<int>("shift")) % 3;
      }
      void finish(const arena::Outcome& outcome) { won = outcome.result == ARENA_WIN; }
      ~Follower() { assert(won); }
      arena::Turn& turn;
      arena::Move next;
      bool won = false;
    };
    ARENA_BOT_CLASS(Follower, "rps"))");
  const auto mine = json(
      "match bot.so:shift=1,first=scissors,word=a/b,mix=0.5--2 fixed --game rps --games 2")["bots"]
                                                                                           [0];
  EXPECT_EQ(mine["rounds"], (Json{{"won", 2 * 999}, {"drawn", 0}, {"lost", 2}})) << mine;
}

TEST_F(ClassLayer, TheGeneratorWorksWithTheStandardLibrary) {
  compile_cpp("bot.so", R"(
    #include <algorithm>
    #include <arena/bot.hpp>
    #include <random>
    static_assert(std::uniform_random_bit_generator<arena::Random>);
    struct Biased {
      arena::Move choose(arena::Turn& turn) {
        int others[] = {1, 2};
        std::shuffle(others, others + 2, turn.random());
        return std::bernoulli_distribution(0.8)(turn.random()) ? 0 : others[0];
      }
    };
    ARENA_BOT_CLASS(Biased, "rps"))");
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok"));
  const auto moves = json("match bot.so fixed --game rps --games 10 --seed 1")["bots"][0]["moves"];
  EXPECT_NEAR(named(moves, "rock")["count"].get<double>(), 8000, 200);
  EXPECT_NEAR(named(moves, "paper")["count"].get<double>(), 1000, 150);
}

constexpr const char* throwing_bot = R"(
  #include <arena/bot.hpp>
  #include <stdexcept>
  struct Thrower {
    static constexpr arena::Parameter parameters[] = {{"in", ARENA_TEXT, "constructor"}};
    explicit Thrower(arena::Turn& turn) : in(turn.settings().text("in")) { pass("constructor"); }
    arena::Move choose(arena::Turn&) {
      if (in == "memory") throw std::bad_alloc();
      if (in == "number") throw 7;
      pass("choose");
      return 0;
    }
    void observe(arena::Move, arena::Move) { pass("observe"); }
    void finish(const arena::Outcome&) { pass("finish"); }
    ~Thrower() noexcept(false) { pass("destructor"); }
    void pass(const char* place) { if (in == place) throw std::runtime_error(place); }
    std::string_view in;
  };
  ARENA_BOT_CLASS(Thrower, "*"))";

TEST_F(ClassLayer, AnExceptionFromAnyMemberIsAForfeitWithItsMessage) {
  compile_cpp("bot.so", throwing_bot);
  for (const auto& place : words_of("constructor choose observe finish destructor")) {
    EXPECT_THAT(verdict("bot.so:in=" + place), is_verdict("crash", "uncaught exception: " + place));
  }
  EXPECT_THAT(verdict("bot.so:in=number"), is_verdict("crash", "uncaught exception"));
  EXPECT_THAT(verdict("bot.so:in=memory"), is_verdict("memory"));
}

// The arena's worker would also survive an exception. A host in C would not.
TEST_F(ClassLayer, NoExceptionReachesAHostInC) {
  compile_cpp("bot.so", throwing_bot);
  write("host.c", R"(
    #include <arena/bot.h>
    #include <stdio.h>
    const arena_bot *arena_bot_entry(void);
    static void give_up(arena_turn *turn, uint32_t why, const char *detail) { puts(detail); }
    int main(void) {
      static _Alignas(64) char state[1000];
      arena_value value = {"in", "choose"};
      arena_settings settings = {sizeof settings, 1, &value};
      arena_turn turn = {.settings = &settings, .give_up = give_up};
      arena_bot_entry()->create(state, &turn);
      return arena_bot_entry()->choose(state, &turn) != ARENA_NO_MOVE;
    })");
  ASSERT_EQ(run({{"cc", "-I", sdk_dir, "host.c", "./bot.so", "-o", "host"}, at(".")}).status, 0);
  const auto hosted = run({{"./host"}, at(".")});
  EXPECT_EQ(hosted.status, 0);
  EXPECT_EQ(hosted.out, "uncaught exception: choose\n");
}

TEST_F(ClassLayer, AnObserveWithTheWrongArgumentsDoesNotCompile) {
  const auto build = [&] {
    compile_cpp("bot.so", R"(
      #include <arena/bot.hpp>
      struct Deaf { int choose(arena::Turn&) { return 0; } void observe(arena::Turn&) {} };
      ARENA_BOT_CLASS(Deaf, "rps"))");
  };
  EXPECT_THAT(build, testing::ThrowsMessage<std::runtime_error>(HasSubstr("write: void observe(")));
}

}  // namespace
}  // namespace arena::test
