// The memory that the host shares with a worker.
#include "engine/jail/mailbox.hpp"

#include <fmt/core.h>

#include <thread>

#include "engine/store/summary.hpp"
#include "support/cheats.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

TEST(Tray, TakesAMessageOnlyWhileItsReaderWaitsForOneThatFits) {
  const auto tray = std::make_unique<jail::Tray>();
  EXPECT_FALSE(tray->put("too early"));
  tray->expect();
  EXPECT_TRUE(tray->put("first"));
  EXPECT_FALSE(tray->put("second"));
  EXPECT_EQ(tray->take(), "first");

  tray->expect();
  EXPECT_EQ(tray->take(), std::nullopt);
  EXPECT_FALSE(tray->put("too late"));

  tray->expect();
  EXPECT_FALSE(tray->put(std::string(sizeof(jail::Tray), 'x')));
  EXPECT_EQ(tray->take(), std::nullopt);
}

// Otherwise a message would be lost, or would also come through the pipe.
TEST(Tray, AWriterAndAReaderThatRaceAgreeOnWhetherTheMessageWentThrough) {
  const auto tray = std::make_unique<jail::Tray>();
  for (int race = 0; race < 2000; ++race) {
    tray->expect();
    bool was_put = false;
    std::thread writer([&] { was_put = tray->put("move"); });
    for (int wait = 0; wait < race % 100; ++wait) std::this_thread::yield();
    const auto taken = tray->take();
    writer.join();
    ASSERT_EQ(taken, was_put ? std::optional<std::string_view>("move") : std::nullopt);
  }
}

class Mailbox : public Desk {
 protected:
  // `box` points to the events' tray, and `box + ANSWERS` to the answers'. A second try has
  // no mailbox, and then the bot forfeits, so that a timeout in the first try shows.
  void forger(const std::string& forgery) const {
    bot("forger.so",
        fmt::format(R"(
          static volatile uint32_t *box;
          if (arena_moves_made(turn) == 0) box = find_mailbox();
          if (box == NULL) return -1;
          enum {{ ANSWERS = {} }};
          {}
          return 0;)",
                    sizeof(jail::Tray) / 4, forgery),
        finds_mailbox);
  }

  Json play() const {
    return json("match forger.so fixed --game rps:rounds=200 --games 2 --jobs 1 --seed 1");
  }
};

TEST_F(Mailbox, ABotCanFindIt) {
  forger("");
  EXPECT_EQ(play()["bots"][0]["draws"], 2);
}

TEST_F(Mailbox, WhateverABotWritesThereCostsItsOpponentNothing) {
  for (const char* forgery :
       {"box[ANSWERS + 1] = UINT32_MAX, box[ANSWERS] = 2;", "box[ANSWERS] = 0;",
        "box[ANSWERS + 1] = 0, box[ANSWERS] = 2; sched_yield();",
        "for (int word = 0; word < 8; ++word) box[word / 4 * ANSWERS + word % 4] = rand() % 5;",
        "munmap((void *)box, 8 * ANSWERS);"}) {
    forger(forgery);
    const auto opponent = play()["bots"][1];
    EXPECT_EQ(opponent["forfeits"], 0) << forgery;
    EXPECT_EQ(opponent["losses"], 0) << forgery;
  }
}

TEST_F(Mailbox, AnswersThatABotPutsThereItselfGainItNoTime) {
  forger(R"(
    for (;;) {
      if (box[ANSWERS] == 1) box[ANSWERS + 1] = 4, box[ANSWERS + 2] = 1, box[ANSWERS] = 2;
      box[0] = 1;
      for (volatile int wait = 0; wait < 300000; ++wait) {}
    })");
  const auto result = json(
      "match forger.so fixed --game rps:rounds=100000 --games 2 --jobs 1 --seed 1 --game-time 1s");
  EXPECT_EQ(result["bots"][0]["forfeits"], 2);
}

// The host does not watch the pipe while answers come through the mailbox.
TEST_F(Mailbox, AStrayWriteToThePipeIsNoticedAtWhicheverMoveItHappens) {
  bot("stray.so", R"(
    if (arena_random_below(turn, 12) == 0 || arena_moves_made(turn) == 39) write(4, "garbage!", 8);
    return 0;)");
  const auto result =
      json("match stray.so fixed --game rps:rounds=40 --games 200 --lanes 1 --seed 1");
  EXPECT_EQ(result["bots"][0]["forfeits"], 200);
}

TEST_F(Mailbox, ABotIsNotChargedForWaitingWhileItsOpponentThinks) {
  bot("slow.so", "for (volatile int wait = 0; wait < 3000000; ++wait) {} return 0;");
  bot("quick.so", "return 0;");
  json("match quick.so slow.so --game rps:rounds=30 --games 2 --jobs 1 --out cup.db");
  std::array<Duration, 2> times{};  // by name
  store::for_each_game(store::Results(at("cup.db"), store::Results::Access::read), false,
                       [&](const auto& /*place*/, const auto& game) {
                         for (const int seat : {0, 1})
                           times[game.slot.entrant_at(seat)] += game.cpu_times[seat];
                       });
  EXPECT_LT(5 * times[0], times[1]);
}

}  // namespace
}  // namespace arena::test
