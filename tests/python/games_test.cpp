// Positions, views and orders in Python.
#include "support/python_desk.hpp"

namespace arena::test {
namespace {

class PythonGame : public PythonDesk {
 protected:
  // Plays ann.py against `random`, and returns its first forfeit, or null.
  Json forfeit_in(const std::string& game, int seats = 2) const {
    std::string line = "match ann.py";
    for (int seat = 1; seat < seats; ++seat) line += " random";
    return json(line + " --games 4 --seed 1 --move-time 20s --game-time 1min --game " +
                game)["bots"][0]["first_forfeit"];
  }
};

// There are 255,168 games of tic-tac-toe, of which 131,184 are won by the first player.
TEST_F(PythonGame, ASearchCountsTheKnownNumberOfGames) {
  write("ann.py", R"(import collections, copy
def count(position, ends):
    if position.is_over:
        ends[position.scores] += 1
    for move in position.legal:
        count(position.after(move), ends)
def choose(turn):
    if turn.seat == 0 and turn.moves_made == 0:
        ends = collections.Counter()
        count(turn.position, ends)
        assert ends == {(1, -1): 131184, (-1, 1): 77904, (0, 0): 46080}, ends
        position = copy.deepcopy(turn.position)
        position.play(5)
        assert position.board == ((-1, -1, -1), (-1, -1, 0), (-1, -1, -1)) and position.to_act == 1
        assert position.cell(1, 2).seat == 0 and turn.cell(1, 2).seat == -1 and str(position)
        assert position.key == turn.position.after(5).key != turn.position.key
        for moves in [(5,), (9,), (2**40,), ("a",), (), (1, 2)]:
            try: position.play(*moves)
            except (TypeError, ValueError): continue
            assert False, moves
    return turn.legal[0])");
  EXPECT_EQ(forfeit_in("tictactoe"), nullptr);
}

TEST_F(PythonGame, APositionHasChanceAndMovesAtOnce) {
  write("ann.py", R"(
def choose(turn):
    position = turn.position
    if turn.game == "cycles":
        riders = position.seats_to_act
        assert position.legal_for(turn.seat) == [0, 1, 2, 3] and turn.view.seats == 3
        assert position.after(*[2] * len(riders)).view.turn == turn.view.turn + 1
    else:
        rolled = next(one for one in map(position.after, turn.legal) if one.is_chance)
        assert list(rolled.chances.values()) == [1 / 6] * 6 and rolled.to_act is None
        assert len({rolled.after(outcome).key for outcome in rolled.legal}) == 6
    return turn.random.choice(turn.legal))");
  EXPECT_EQ(forfeit_in("cycles:seats=3", 3), nullptr);
  EXPECT_EQ(forfeit_in((source_dir / "examples/pig/pig.cpp:target=10").string()), nullptr);
}

// The game has no line for Python.
constexpr const char* game_of_marches = R"(#include <arena/game.hpp>
#include <array>
enum class Pace : int { walk, run };
struct March { int from; int to[2]; Pace pace; };
struct Base { short rank = -3; };
struct Unit : Base { double speed; bool is_fit; };
struct Marches {
  static constexpr const char* name = "marches";
  static constexpr std::uint32_t rules_version = 1, ranking = ARENA_RANK_BY_WINS, flags = 0;
  struct View {
    std::array<Unit, 2> units;
    signed char grid[2][3];
    unsigned low : 3; int high : 9;
    Pace pace;
    std::uint64_t lambda;
  };
  using Order = March;
  static const char* measure(arena::Settings, arena_shape& shape) {
    shape.max_turns = 3, shape.move_count = 10, shape.max_orders = 4;
    return nullptr;
  }
  explicit Marches(arena::Settings) {}
  void view(int seat, View& view) const {
    view.units[1].rank = -3, view.units[1].speed = 2.5, view.units[1].is_fit = true;
    view.grid[1][2] = -7, view.low = 5, view.high = -200 + seat, view.pace = Pace::run, view.lambda = ~0ULL;
  }
  arena_seats to_act() const { return turns < 3 ? 3 : ARENA_GAME_OVER; }
  static std::string check_orders(const View&, int, const std::vector<Order>&) { return ""; }
  static std::vector<Order> random_orders(const View&, int, arena::Random&) { return {{0, {0, 1}, Pace::walk}}; }
  void apply_orders(const std::vector<Order>* orders) {
    for (int seat : {0, 1})
      for (auto one : orders[seat]) sums[seat] += 1000 * one.from + 100 * one.to[0] + 10 * one.to[1] + int(one.pace);
    ++turns;
  }
  arena::Score score(int seat) const { return sums[seat]; }
  arena::Score forfeit_score(int, bool offender) const { return offender ? -1 : 0; }
  int turns = 0, sums[2] = {};
};
ARENA_GAME_CLASS(Marches))";

constexpr const char* marching_bot = R"(import types
def choose(turn):
    view = turn.view
    assert view.units[1] == (-3, 2.5, True) and view.units[1].speed == 2.5
    assert view.grid == ((0, 0, 0), (0, 0, -7)) and (view.low, view.high) == (5, turn.seat - 200)
    assert view.pace.name == "run" and view.lambda_ == 2**64 - 1
    assert turn.random_orders() == [turn.Order(from_=0, to=(0, 1), pace=0)]
    return [turn.Order(1, [2, 3], view.pace), (1, (0, 0), 0), {"to": (0, 1), "pace": 0, "from_": 0},
            types.SimpleNamespace(from_=0, to=(1, 0), pace=0)])";

TEST_F(PythonGame, AThirdPartysViewAndOrdersHaveNamedFields) {
  write("marches.cpp", game_of_marches);
  write("ann.py", marching_bot);
  for (const char* compiler : {"CXX=g++", "CXX=clang++"}) {
    const auto played =
        arena_with({compiler}, "match ann.py random --game marches.cpp --games 2 --json");
    const auto ann = Json::parse(played.out)["bots"][0];
    EXPECT_EQ(ann["score"], 2 * 3 * (1231 + 1000 + 10 + 100)) << compiler << ann;
  }
  write("bob.py", python_playing("[(1, 2)]"));
  EXPECT_THAT(verdict("bob.py", "marches.cpp"),
              is_verdict("illegal-move", "(1, 2) is not a value with the fields from_, to, pace"));

  json("new starter --lang python --game marches.cpp");
  write("starter/bot.py", marching_bot);
  EXPECT_EQ(python({"test_bot.py"}, "starter").status, 0);
  EXPECT_THAT(contents_of(at("starter/arena/view.pyi")),
              AllOf(HasSubstr("    units: tuple[Unit, ...]"), HasSubstr("Order = March")));
}

TEST_F(PythonGame, WithoutDebugInformationItSaysWhatTheOrganiserCanDo) {
  compile_cpp("marches.so", game_of_marches);
  write("ann.py", python_playing("turn.view"));
  EXPECT_THAT(verdict("ann.py", "marches.so"), is_verdict("crash", "compile it with -g"));
  write("ann.py", python_playing("[(len(turn.view_bytes) % 10, 0, 0, 0)] + turn.random_orders()"));
  EXPECT_THAT(verdict("ann.py", "marches.so"), is_verdict("ok"));
}

TEST_F(PythonGame, AGameInCIsKnownByTheSizeOfItsView) {
  write("guess.c", R"(#include <arena/game.h>
typedef struct { int turn; } state;
typedef struct { int hint; char word[8]; } sight;
static const char *measure(const arena_settings *settings, arena_shape *shape) {
  shape->seats = 2, shape->state_size = sizeof(state), shape->view_size = sizeof(sight);
  shape->max_turns = 2, shape->move_count = 1;
  return 0;
}
static void start(void *it, const arena_settings *settings) {}
static arena_seats to_act(const void *it) { return ((const state *)it)->turn < 2 ? 3 : 0; }
static int32_t legal(const void *it, int32_t seat, arena_move *moves) { return *moves = 0, 1; }
static arena_seats apply(void *it, arena_move *moves) { return ++((state *)it)->turn, to_act(it); }
static void scores(const void *it, arena_score *out) { out[0] = out[1] = 0; }
static void forfeit(const void *it, arena_seats who, arena_score *out) { scores(it, out); }
static void view(const void *it, int32_t seat, void *out) { sight *to = out; to->hint = 42; strcpy(to->word, "hi"); }
ARENA_GAME(.name = "guess", .rules_version = 1, .measure = measure, .start = start, .to_act = to_act,
  .legal_moves = legal, .apply = apply, .scores = scores, .forfeit = forfeit, .view = view))");
  write("ann.py", python_playing("turn.view.hint - 42 + bytes(turn.view.word).index(b'hi')"));
  EXPECT_EQ(forfeit_in("guess.c"), nullptr);
}

TEST_F(PythonGame, ASecretViewReachesObserveAndFinish) {
  write("ann.py", R"(class Watcher:
    def __init__(self, turn):
        self.hands = set()
    def observe(self, turn, moves):
        view = turn.view
        self.hands.add(view.hand)
        others = [player.cards for seat, player in enumerate(view.players[:3]) if seat != turn.seat]
        assert view.hand == 0 or view.is_hand_over or set(others) == {(-1, -1)}
    def choose(self, turn):
        assert min(turn.view.players[turn.seat].cards) >= 0
        return 1
    def finish(self, turn, outcome):
        assert self.hands >= {1, 2, 3, 4, 5}
        assert outcome.scores == tuple(player.score for player in turn.view.players[:3]))");
  EXPECT_EQ(forfeit_in("poker:seats=3,hands=5", 3), nullptr);
}

}  // namespace
}  // namespace arena::test
