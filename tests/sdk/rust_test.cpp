#include "base/words.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

// One bot for all that the arena can show, because each takes rustc seconds to compile.
constexpr const char* rust_bot = R"(mod arena;
use arena::{Bot, Move, Outcome, Parameter, Position, ToAct, Turn};
struct Able { deed: String, seen: Vec<Move>, counts: std::collections::HashMap<Move, i32>, over: bool }
impl Able {
    fn pass(&self, place: &str) { if self.deed == place { panic!("in {place}") } } // line 5
}
fn wins(at: &Position, me: usize) -> bool {
    let outcomes = |seat| at.legal(seat).into_iter().map(|coins| {
        let mut next = at.clone();
        next.play(&[coins]);
        wins(&next, me)
    });
    match at.to_act() {
        ToAct::Seat(seat) if seat == me => outcomes(seat).any(|won| won),
        ToAct::Seat(seat) => outcomes(seat).all(|won| won),
        _ => at.score(me) > 0,
    }
}
impl Bot for Able {
    const SUMMARY: &'static str = "Does as it is told";
    const PARAMETERS: &'static [Parameter] = &[
        Parameter::text("do", "nothing", "the deed"), Parameter::a_move("first", "1", ""),
        Parameter::integer("shift", "0", "").between(0., 2.), Parameter::boolean("on", "false", ""),
        Parameter::real("mix", "1", "").list()];
    fn new(turn: &mut Turn) -> Self {
        let deed = turn.settings().text("do").to_owned();
        if deed == "refuse" { turn.refuse("not today") }
        let bot = Able { deed, seen: vec![], counts: Default::default(), over: false };
        bot.pass("new");
        bot
    }
    fn choose(&mut self, turn: &mut Turn) -> Move {
        self.pass("choose");
        let settings = turn.settings();
        match &*self.deed {
            "follow" => {
                assert!(settings.boolean("on") && settings.list("mix") == [0.5, -2.]);
                assert_eq!((turn.game(), turn.move_count(), turn.work_budget()), ("rps", 3, 77));
                assert_eq!(turn.game_settings().integer("rounds"), 1000);
                assert!(turn.position().is_none() && turn.legal() == [0, 1, 2]);
                assert_eq!(turn.moves_made(), self.seen.len());
                assert_eq!(turn.their_move(self.seen.len()), None);
                let next = turn.their_move(0).map(|last| last + settings.integer("shift") as Move);
                return next.unwrap_or(settings.integer("first") as Move) % 3;
            }
            "search" => {
                let position = turn.position().unwrap();
                assert_eq!(turn.cell(0, 0).text(), position.cell(0, 0).text());
                assert!(turn.cell(0, 0).value() > 0 && turn.cell(0, 1).value() == 0);
                return *turn.legal().iter().max_by_key(|&&coins| {
                    let mut next = position.clone();
                    next.play(&[coins]);
                    wins(&next, turn.seat())
                }).unwrap();
            }
            "cheat" => turn.position().unwrap().play(&[9]), // line 56
            "reserve" => self.seen.reserve(usize::MAX), // line 57
            "hoard" => self.seen = vec![1; 1 << 33],
            "order" => return self.counts.keys().next().copied().unwrap_or(0),
            "print" => { println!("a line"); eprintln!("an error"); print!("no end") }
            _ => {}
        }
        turn.random_move()
    }
    fn observe(&mut self, turn: &mut Turn, mine: Option<Move>, theirs: Option<Move>) {
        self.pass("observe");
        assert!(turn.legal().is_empty() && (mine.is_none() || mine == turn.my_move(0)));
        self.seen.extend(theirs);
        *self.counts.entry(theirs.unwrap_or(0)).or_default() += 1;
    }
    fn finish(&mut self, _turn: &mut Turn, outcome: &Outcome) {
        self.pass("finish");
        assert_eq!(outcome.result as i64, (outcome.my_score - outcome.their_score).signum());
        self.over = true;
    }
}
impl Drop for Able {
    fn drop(&mut self) { if self.over { self.pass("drop") } }
}
arena_bot!(Able, "rps,nim");
)";

class Rust : public Desk {
 protected:
  Rust() { fs::copy(source_dir / "sdk/rust/arena.rs", at("arena.rs")); }

  void rustc(const std::string& compiler, const std::string& source, const Words& flags) const {
    write("bot.rs", source);
    const auto built = run({Words{compiler, "--edition", "2021", "bot.rs"} + flags, at(".")});
    if (built.status != 0) throw std::runtime_error("it does not compile:\n" + built.err);
  }

  void build_bot(const std::string& compiler) const {
    rustc(compiler, rust_bot, words_of("--crate-type cdylib -g -D warnings -o bot.so"));
  }

  void expect_all_of(const std::string& compiler) const {
    build_bot(compiler);
    expect_parameters();
    expect_play();
    expect_panic();
    expect_faults();
  }

  void expect_parameters() const {
    const auto follower = json(
        "match bot.so:do=follow,shift=1,first=scissors,on=true,mix=0.5--2 fixed --game rps "
        "--games 2 --work-budget 77")["bots"][0];
    EXPECT_EQ(follower["rounds"], (Json{{"won", 2 * 999}, {"drawn", 0}, {"lost", 2}})) << follower;
    EXPECT_THAT(refusal("check bot.so:shift=3 --game rps"), HasSubstr("shift"));
  }

  void expect_play() const {
    // With 7 coins, who starts can always win.
    const auto searcher = json("match bot.so:do=search search --game nim:coins=7")["bots"][0];
    EXPECT_EQ(searcher["wins"], 10) << searcher;
    EXPECT_EQ(searcher["forfeits"], 0);
    EXPECT_THAT(verdict("bot.so:do=print"), AllOf(is_verdict("ok"), Not(HasSubstr("share"))));
    EXPECT_THAT(arena("match bot.so:do=print fixed --game rps:rounds=1 --games 1 --log").out,
                AllOf(HasSubstr("| a line\n"), HasSubstr("| an error\n"), HasSubstr("| no end\n")));
  }

  void expect_panic() const {
    EXPECT_THAT(verdict("bot.so:do=observe"), is_verdict("crash", "panic at bot.rs:5: in observe"));
  }

  void expect_faults() const {
    for (const auto& place : words_of("new choose observe finish drop")) {
      const auto words = "panic at bot.rs:5: in " + place;
      // There giving up returns, and so the panic unwinds.
      auto match = command(words_of("match fixed --game rps --trusted bot.so:do=" + place));
      // Rust's runtime keeps its buffers when a bot is unloaded, which is no leak of the host's.
      match.before_exec = [] { setenv("LSAN_OPTIONS", "detect_leaks=0", 1); };
      const auto trusted = run(match);
      EXPECT_THAT(trusted.out, HasSubstr(words)) << trusted.err;
    }
    EXPECT_THAT(verdict("bot.so:do=reserve"),
                AllOf(is_verdict("crash", "capacity overflow"), HasSubstr("was at bot.rs:57")));
    EXPECT_THAT(arena("check bot.so:do=cheat --game nim").out,
                HasSubstr("panic at bot.rs:56: move 9 is not legal"));
    EXPECT_THAT(verdict("bot.so:do=hoard"), is_verdict("memory"));
    EXPECT_THAT(verdict("bot.so:do=order"), is_verdict("ok", "is deterministic"));
    EXPECT_THAT(verdict("bot.so:do=order --determinism require"),
                is_verdict("nondeterministic", "BTreeMap"));
    EXPECT_THAT(refusal("check bot.so:do=refuse --game rps"), HasSubstr("not today"));
  }
};

constexpr const char* debians_rustc = "/usr/bin/rustc";

TEST_F(Rust, ABotGetsItsParametersAndAPanicIsExplained) {
  build_bot(debians_rustc);
  expect_parameters();
  expect_panic();
}

class SlowRust : public Rust {};

TEST_F(SlowRust, ABotKnowsAllThatAClassDoesAndItsFaultsAreExplained) {
  expect_all_of(debians_rustc);
}

// Wherever rustup is installed, this is a far later one.
TEST_F(SlowRust, TheCompilerOnThePathDoesAsWell) { expect_all_of("rustc"); }

// Each is a structure's name in Rust, and its fields.
constexpr const char* rust_structures[] = {
    "Parameter name kind fallback summary minimum maximum",
    "Value name text numbers count",
    "Settings size count values",
    "Shape size seats state_size view_size max_turns move_count chance_count grid_rows "
    "grid_columns",
    "Cell size seat value text",
    "History moves count mask stride width",
    "Outcome size result scores",
    "Turn size seat seats legal_count legal history random work_budget game game_settings settings "
    "shape rules view view_size give_up extension",
    "Clock size move_time first_move_time game_time time_left",
    "Bot prefix games state_size choose observe create finish destroy summary parameters "
    "parameter_count extension max_seats flags give_orders",
    "Game prefix calls.to_act calls.legal_moves calls.apply calls.scores calls.chance_weights "
    "calls.apply_chance calls.cell"};

// A program in each language prints its own sizes, offsets and constants.
TEST_F(Rust, HasTheLayoutOfTheCHeaders) {
  std::string c;
  std::string rust;
  const auto print = [&](const std::string& in_c, const std::string& in_rust) {
    c += "printf(\"" + in_rust + " %lld\\n\", (long long)" + in_c + ");\n";
    rust += "println!(\"" + in_rust + " {}\", " + in_rust + ");\n";
  };
  for (const char* structure : rust_structures) {
    const auto words = words_of(structure);
    const auto c_name = "arena_" + lower_case(words[0]);
    // An older host's turn and shape are shorter, so Rust has further structures for the whole.
    if (words[0] != "Game")  // Rust reads only its start
      print("sizeof(" + c_name + ")",
            "size_of::<" + words[0] +
                (words[0] == "Turn" || words[0] == "Shape" ? "WithOrders" : "") + ">()");
    for (const auto& field : std::span(words).subspan(1)) {
      const auto c_field = field == "kind" ? "type" : split(field, '.').back();
      print("offsetof(" + c_name + ", " + c_field + ")", "at!(" + words[0] + ", " + field + ")");
    }
  }
  print("offsetof(arena_turn, clock)", "at!(TurnWithClock, clock)");
  print("offsetof(arena_turn, random_orders)", "at!(TurnWithOrders, random_orders)");
  print("offsetof(arena_shape, max_orders)", "at!(ShapeWithOrders, max_orders)");
  print("ARENA_ABI_MAJOR", "MAJOR");
  for (const auto& name : words_of("BOT_MAGIC NO_MOVE CHANCE FAILED BAD_SETTINGS INTEGER REAL "
                                   "BOOLEAN TEXT MOVE LIST MAX_SEATS OBSERVES_VIEW")) {
    print("ARENA_" + name, name);
  }
  write("c.c", "#include <arena/bot.h>\n#include <stdio.h>\nint main(void) {" + c + "}");
  ASSERT_EQ(run({{"cc", "-I", sdk_dir, "c.c", "-o", "c"}, at(".")}).status, 0);
  rustc(debians_rustc, R"(
    mod arena;
    use {arena::abi::*, std::mem::{size_of, MaybeUninit}};
    macro_rules! at { ($type:ty, $($field:ident).+) => {{
        let whole = MaybeUninit::<$type>::uninit();
        unsafe { std::ptr::addr_of!((*whole.as_ptr()).$($field).+) as usize - whole.as_ptr() as usize }
    }}}
    fn main() {)" + rust + "}",
        {});
  const auto expected = run({{"./c"}, at(".")}).out;
  EXPECT_THAT(expected, HasSubstr("size_of::<TurnWithOrders>() 160"));
  EXPECT_EQ(run({{"./bot"}, at(".")}).out, expected);
}

// The vectors are those of layout_test.cpp.
TEST_F(Rust, HasTheGeneratorOfTheAbi) {
  rustc(debians_rustc, R"(
    mod arena;
    fn main() {
        let stream = |words: [u64; 4]| unsafe { std::mem::transmute::<_, arena::Random>(words) };
        let mut random = stream([1, 2, 3, 4]);
        for _ in 0..5 { print!("{} ", random.bits()) }
        println!("{:.6}", random.fraction());
        random = stream([0x0123456789abcdef, 0xfedcba9876543210, 0x0f1e2d3c4b5a6978, 0x8796a5b4c3d2e1f0]);
        let large = 1_500_000_000;
        for bound in [3, 3, 0, 3, -5, 7, 1000, 1000, large, large, large, large, i32::MAX] {
            print!("{} ", random.below(bound))
        }
    })",
        {});
  // 607988272756665600 / 2^64 is 0.032959.
  EXPECT_EQ(run({{"./bot"}, at(".")}).out,
            "11520 0 1509978240 1215971899390074240 1216172134540287360 0.032959\n"
            "1 2 0 0 0 2 372 328 538025529 217387710 1176038275 503513269 744044892 ");
}

}  // namespace
}  // namespace arena::test
