// `search`, `mcts` and `heuristic` in games that they have never seen.
#include "support/bout.hpp"

namespace arena::test {
namespace {

// A tree that grows from a seed. Either seat or chance may act at any turn, and each turn adds to
// both scores, by unrelated amounts.
constexpr const char* thicket_source = R"(
  #include <arena/game.h>
  typedef struct { uint64_t path; int64_t turn, score[2]; char ballast[BALLAST]; } state;
  static uint64_t dice(const state *s, int salt) {
    uint64_t bits = (s->path + salt) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
    return bits ^ bits >> 29;
  }
  static const char *measure(const arena_settings *settings, arena_shape *shape) {
    shape->seats = 2; shape->state_size = sizeof(state); shape->max_turns = 1000000000000;
    shape->move_count = 5; shape->chance_count = 3;
    return NULL;
  }
  static void start(void *s, const arena_settings *settings) {
    *(state *)s = (state){arena_integer(settings, "seed") << 20, 0, {BASE, BASE}};
  }
  static arena_seats to_act(const void *s) {
    static const arena_seats actors[] = {ACTORS};
    return ((state *)s)->turn == TURNS ? ARENA_GAME_OVER : actors[dice(s, 1) % 5];
  }
  static int32_t legal_moves(const void *s, int32_t seat, arena_move *moves) {
    moves[0] = 0; moves[1] = 2 + seat; moves[2] = 4;
    return 2 + dice(s, 2) % 2;
  }
  static arena_seats step(state *s, int option) {
    s->path = dice(s, 10 + option);
    for (int seat = 0; seat < 2; ++seat) s->score[seat] += dice(s, 3 + seat) % 10;
    ++s->turn;
    return to_act(s);
  }
  static arena_seats apply(void *s, arena_move *moves) {
    for (int seat = 0; seat < 2; ++seat) {
      const int acts = to_act(s) >> seat & 1, move = moves[seat];
      if (acts ? move != 0 && move != 2 + seat && move != 4 : move != -1) __builtin_trap();
    }
    return step(s, 7 + moves[0] * 6 + moves[1]);
  }
  static void weights(const void *s, uint64_t *w) { w[0] = 1ULL << 58; w[2] = (1 + dice(s, 5) % 9) << 58; }
  static arena_seats roll(void *s, int32_t outcome, arena_move *moves) {
    if (outcome == 1) __builtin_trap();
    return step(s, outcome);
  }
  static void scores(const void *s, arena_score *out) { memcpy(out, ((state *)s)->score, 16); }
  static void forfeit(const void *s, arena_seats offenders, arena_score *out) { out[0] = out[1] = 0; }
  static const arena_parameter seed = {"seed", ARENA_INTEGER, "1"};
  ARENA_GAME(.name = "thicket", .ranking = RANKING, .flags = ARENA_OPEN_INFORMATION,
             .parameters = &seed, .parameter_count = 1, .measure = measure, .start = start,
             .to_act = to_act, .legal_moves = legal_moves, .apply = apply, .scores = scores,
             .forfeit = forfeit, .chance_weights = weights, .apply_chance = roll))";

class SearchingOwnGames : public Desk {
 protected:
  void compile_thicket(const std::string& flags) const {
    compile("thicket.so", thicket_source,
            words_of("-w -DBALLAST=8 -DBASE=0 -DTURNS=6 -DACTORS=1,1,2,2,ARENA_CHANCE "
                     "-DRANKING=ARENA_RANK_BY_WINS " +
                     flags));
  }

  std::unique_ptr<const plugin::Rules> thicket(int seed) const {
    return rules_of(at("thicket.so").string() + ":seed=" + std::to_string(seed));
  }

  // Expectimax by brute force, of what the contest is ranked by.
  static double true_value(sim::Position position, int seat) {
    const auto& game = position.rules().table();
    if (position.to_act() == ARENA_GAME_OVER) {
      const auto mine = position.scores()[seat];
      const auto lead = mine - position.scores()[1 - seat];
      if (game.ranking == ARENA_RANK_BY_WINS) return lead > 0 ? 1 : lead < 0 ? -1 : 0;
      return static_cast<double>(game.ranking == ARENA_RANK_BY_MARGIN ? lead : mine % 1024);
    }
    if (position.to_act() == ARENA_CHANCE) {
      std::uint64_t weights[3] = {};
      game.chance_weights(position.question_for(0).view.data(), weights);
      double value = 0;
      for (const int outcome : {0, 2}) {
        auto next = position;
        next.apply_chance(outcome);
        value += static_cast<double>(weights[outcome]) * true_value(next, seat);
      }
      return value / static_cast<double>(weights[0] + weights[2]);
    }
    const int mover = position.is_to_act(0) ? 0 : 1;
    std::vector<double> values;
    for (const auto move : position.question_for(mover).legal) {
      values.push_back(true_value_after(position, move, seat));
    }
    return mover == seat ? std::ranges::max(values) : std::ranges::min(values);
  }

  static double true_value_after(sim::Position position, sim::Move move, int seat) {
    position.apply(sim::Moves::of_seat(position.is_to_act(0) ? 0 : 1, move));
    return true_value(std::move(position), seat);
  }

  // What the bot's moves give away, on average in a game.
  double regret(const std::string& bot, int games, int budget = 10'000) const {
    double total = 0;
    for (int seed = 0; seed < games; ++seed) {
      const auto rules = thicket(seed);
      const int seat = seed % 2;
      auto stream = Bout::stream(seed);
      Bout bout(*rules);
      bout.seat(bot, seat, seed, budget);
      while (!bout.is_over()) {
        if (bout.position().to_act() == ARENA_CHANCE) {
          bout.play_chance(stream);
        } else if (bout.mover() != seat) {
          bout.play(bout.legal()[arena_random_next_below(&stream, 2)]);
        } else {
          const auto move = bout.ask();
          EXPECT_LE(bot == "mcts" ? bout.departures - 3 : bout.positions, budget) << bot;
          total +=
              true_value(bout.position(), seat) - true_value_after(bout.position(), move, seat);
          bout.play(move);
        }
      }
    }
    return total / games;
  }

  void expect_sound_play(int games) const {
    // Scores near the top of their range, where a double cannot tell one from the next.
    for (const std::string ranking : {"WINS", "MARGIN", "PAYOFF"}) {
      compile_thicket("-DBASE=(INT64_MAX-1023) -DRANKING=ARENA_RANK_BY_" + ranking);
      // A lead may decide between two chances of a win that are this close.
      EXPECT_NEAR(regret("search", games), 0, 1e-6) << ranking;
      EXPECT_LT(regret("mcts", games, 2000), regret("random", games) / 10) << ranking;
      EXPECT_LT(regret("heuristic", games), regret("random", games)) << ranking;
      regret("search", 4, 9);
    }
  }

  void expect_no_forfeit(const std::string& flags) const {
    for (const std::string bots : {"search mcts", "heuristic search"}) {
      const auto result = json("match " + bots + " --game thicket.so --games 2 --seed 1 " + flags);
      EXPECT_EQ(column(result["bots"], "forfeits"), Json({0, 0})) << result;
    }
  }
};
using SlowSearchingOwnGames = SearchingOwnGames;

TEST_F(SearchingOwnGames, ExtraTurnsChanceAndHugeScoresArePlayedForWhatRanksTheContest) {
  expect_sound_play(24);
}

TEST_F(SlowSearchingOwnGames, SoAreTheyInManyMoreTrees) { expect_sound_play(500); }

TEST_F(SearchingOwnGames, BothSeatsMayActAtOnce) {
  compile_thicket("-DACTORS=3,3,1,2,ARENA_CHANCE -DTURNS=20");
  expect_no_forfeit("--work-budget 300");
}

TEST_F(SlowSearchingOwnGames, TheStateMayBeAsLargeAsTheAbiAllows) {
  compile_thicket("-DBALLAST=1048000 -DTURNS=40");
  expect_no_forfeit("--move-time 10s --game-time 100s --memory 64MiB");
}

TEST_F(SearchingOwnGames, AWinIsNotPutOffForEverWherePositionsRepeat) {
  // Seat 0 steps back, stays or steps on, and wins on square 9.
  compile("walk.so", R"(
    #include <arena/game.h>
    static const char *measure(const arena_settings *settings, arena_shape *shape) {
      shape->seats = 2; shape->state_size = 1; shape->max_turns = 100; shape->move_count = 3;
      return NULL;
    }
    static void start(void *s, const arena_settings *settings) {}
    static arena_seats to_act(const void *s) { return *(char *)s != 9; }
    static int32_t legal_moves(const void *s, int32_t seat, arena_move *moves) {
      for (int move = 0; move < 3; ++move) moves[move] = move;
      return 3;
    }
    static arena_seats apply(void *s, arena_move *moves) {
      if (*(char *)s + moves[0] > 0) *(char *)s += moves[0] - 1;
      return to_act(s);
    }
    static void scores(const void *s, arena_score *out) { out[0] = !to_act(s); out[1] = 0; }
    static void forfeit(const void *s, arena_seats offenders, arena_score *out) { out[0] = out[1] = 0; }
    ARENA_GAME(.name = "walk", .flags = ARENA_OPEN_INFORMATION, .measure = measure, .start = start,
               .to_act = to_act, .legal_moves = legal_moves, .apply = apply, .scores = scores,
               .forfeit = forfeit))",
          {"-w"});
  const auto rules = rules_of(at("walk.so"));
  Bout bout(*rules);
  bout.seat("search", 0, 0);
  while (!bout.is_over()) bout.play(bout.ask());
  EXPECT_EQ(bout.position().turns(), 9);
}

}  // namespace
}  // namespace arena::test
