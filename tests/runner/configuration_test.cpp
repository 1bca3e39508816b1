#include "support/desk.hpp"

namespace arena::test {
namespace {

const std::string clean_file = R"(name = "Autumn cup é"
seed = 42

[game]
name = "ipd"
rounds = 10
payoffs = [7, 3, 1, 0]

[bots]
house = ["random", "fixed:move=cooperate", "fixed:move=defect"]

[tournament]
format = "round-robin"
games = 2

[limits]
move_time = "100ms"
memory = "256MiB"
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

class Configuration : public Desk {
 protected:
  std::string refusal_of(const std::string& text) const {
    write("cup.toml", text);
    return refusal("run cup.toml");
  }
  std::string refusal_with(const std::string& from, const std::string& to) const {
    return refusal_of(replaced(clean_file, from, to));
  }
  std::string encoded(const std::string& text, const std::string& encoding) const {
    write("plain", text);
    return run({{"iconv", "-f", "UTF-8", "-t", encoding, at("plain")}}).out;
  }
};

TEST_F(Configuration, MayBeSavedAsWindowsDoes) {
  write("arena.toml", clean_file);
  const auto expected = arena("run").out;
  EXPECT_THAT(expected, HasSubstr("Autumn cup é"));
  fs::remove_all(at("results"));
  write("arena.toml", encoded(replaced(clean_file, "\n", "\r\n"), "UTF-16"));
  EXPECT_EQ(arena("run").out, expected);
}

using SlowConfiguration = Configuration;

TEST_F(SlowConfiguration, GivesTheSameResultHoweverItIsSavedOrSpelt) {
  write("arena.toml", clean_file);
  const auto expected = arena("run").out;
  EXPECT_THAT(expected,
              AllOf(HasSubstr("Autumn cup é"), HasSubstr("payoffs=7-3-1-0"), HasSubstr(" 140")));
  const auto with_crlf = replaced(clean_file, "\n", "\r\n");
  for (const auto& text :
       {"\xEF\xBB\xBF" + clean_file, with_crlf, replaced(clean_file, "\n", "\r"),
        encoded(with_crlf, "UTF-16"), encoded("\uFEFF" + clean_file, "UTF-16BE"),
        encoded(clean_file, "UTF-16LE"), replaced(clean_file, "100ms", "100 ms"),
        replaced(clean_file, "100ms", "0.1s"), replaced(clean_file, "256MiB", "0.25 GiB"),
        replaced(clean_file, "42", "\"42\""), replaced(clean_file, "[7, 3, 1, 0]", "'7-3-1-0'")}) {
    fs::remove_all(at("results"));
    write("arena.toml", text);
    EXPECT_EQ(arena("run").out, expected);
  }
}

TEST_F(Configuration, AMisspeltWordGetsItsLineAndTheNearestSpelling) {
  struct Slip {
    std::string right, wrong, line, suggestion;
  };
  for (const auto& [right, wrong, line, suggestion] :
       std::vector<Slip>{{"seed", "sead", "2", "seed"},
                         {"\"ipd\"", "\"idp\"", "5", "ipd"},
                         {"name = \"ipd", "nmae = \"ipd", "5", "name"},
                         {"rounds", "ruonds", "6", "rounds"},
                         {"house", "hose", "10", "house"},
                         {"random", "randon", "10", "random"},
                         {"move=defect", "mvoe=defect", "10", "move"},
                         {"defect", "defekt", "10", "defect"},
                         {"tournament", "tournement", "12", "tournament"},
                         {"round-robin", "roundrobin", "13", "round-robin"},
                         {"move_time", "move-time", "17", "move_time"}}) {
    EXPECT_THAT(refusal_with(right, wrong),
                AllOf(HasSubstr("cup.toml:" + line + ":"),
                      HasSubstr("Did you mean \"" + suggestion + "\"?")));
  }
  EXPECT_FALSE(fs::exists(at("results")));
}

TEST_F(Configuration, ABadValueGetsItsLineAndItsCause) {
  EXPECT_THAT(refusal_with("rounds = 10", "rounds = true"),
              HasSubstr(":6: rounds: \"true\" is not a whole number"));
  EXPECT_THAT(refusal_with("rounds = 10", "rounds = 0"),
              HasSubstr(":6: rounds: \"0\" is out of range"));
  EXPECT_THAT(refusal_with(", 1, 0]", "]"),
              AllOf(HasSubstr(":7: "), HasSubstr("needs four numbers")));
  EXPECT_THAT(refusal_with("games = 2", "games = [2]"), HasSubstr(":14: games has the wrong type"));
  EXPECT_THAT(refusal_with("\"100ms\"", "100"), HasSubstr(":17: move_time: \"100\" is not a time"));
  EXPECT_THAT(refusal_with("\"random\"", "7"), HasSubstr(":10: a house bot has the wrong type"));
  EXPECT_THAT(refusal_with("games = 2", "seed = 2"),
              HasSubstr(":14: the key \"seed\" is in the wrong place"));
  EXPECT_THAT(refusal_with("rounds = 10", "games = 10"), HasSubstr("Move it under [tournament]"));
  EXPECT_THAT(refusal_of(""), HasSubstr("cup.toml: it names no game"));
  EXPECT_THAT(refusal_of("game = 'rps'"), HasSubstr(":1: game has the wrong type"));
  EXPECT_THAT(refusal_with("house = [", "folder = 'gone'\nhouse = ["),
              HasSubstr(":10: the folder of bots"));
}

TEST_F(Configuration, ThatIsNotTomlGetsItsLineAndAdvice) {
  EXPECT_THAT(refusal_with("\"100ms\"", "100ms"),
              AllOf(HasSubstr("cup.toml:17:"), HasSubstr("in quotes")));
  EXPECT_THAT(refusal_with("\"ipd\"", "“ipd”"),
              AllOf(HasSubstr("cup.toml:5:"), HasSubstr("straight quotes")));
  EXPECT_THAT(refusal_of(encoded(clean_file, "LATIN1")),
              AllOf(HasSubstr("cup.toml:1:"), HasSubstr("as UTF-8")));
  EXPECT_THAT(refusal_with("seed =", "seed\u00A0="),
              AllOf(HasSubstr(":2:"), HasSubstr("no-break")));
  EXPECT_THAT(refusal_of("```toml\n" + clean_file), HasSubstr("Markdown"));
  EXPECT_THAT(refusal("run ."), HasSubstr("it is a folder"));
  EXPECT_THAT(refusal("run gone.toml"), HasSubstr("gone.toml: it cannot be read"));
}

TEST_F(Configuration, HasLimitsOfSizeAndNesting) {
  std::string dotted = "a";
  for (int part = 0; part < 100'000; ++part) dotted += part % 2 == 0 ? ".a" : ".\"#\\\"\"";
  for (const auto& deep : {dotted + " = 1", "[" + dotted + "]", "x = " + std::string(100'000, '['),
                           R"(x = {y = """a"""", )" + dotted + " = 1}"}) {
    EXPECT_THAT(refusal_of("\n" + deep),
                HasSubstr("cup.toml:2: this is nested deeper than the limit of 32"));
  }
  EXPECT_THAT(refusal_of(clean_file + std::string(1 << 20, '#')), HasSubstr("limit of 1MiB"));
  // Dots and brackets in texts and comments are no nesting.
  const std::string noise = std::string(100, '.') + std::string(100, '[');
  write("arena.toml", "# " + noise + "\n" + replaced(clean_file, "Autumn", noise));
  EXPECT_EQ(json("run")["games"], 6);
}

TEST_F(Configuration, PathsStartFromItsOwnFolder) {
  copy_house_bot("random", "cup/entries/ann.so");
  copy_house_bot("random", "cup/own/rival.so");
  write("cup/own/rules.so", contents_of(shipped_dir / "games/nim.so"));
  write("cup/arena.toml",
        "game.name = 'own/rules.so'\nbots = {folder = 'entries', house = ['own/rival.so']}");
  const auto result = json("run cup/arena.toml");
  EXPECT_EQ(result["games"], 20);
  EXPECT_THAT(result["results"].get<std::string>(), testing::StartsWith("cup/results/nim-"));
}

TEST_F(Configuration, FlagsOverrideItAndAnotherGameDropsItsParametersAndHouseBots) {
  write("arena.toml", clean_file);
  const auto same_game = arena("run --game ipd --set rounds=3 --games 5").out;
  EXPECT_THAT(same_game,
              AllOf(HasSubstr("rounds=3,"), HasSubstr("7-3-1-0"), HasSubstr("Games    15 ")));
  copy_house_bot("random", "entries/ann.so");
  copy_house_bot("random", "entries/bob.so");
  const auto other_game = json("run --game nim --bots entries");
  EXPECT_EQ(other_game["standings"].size(), 2);
  EXPECT_EQ(other_game["games"], 2);
}

TEST_F(Configuration, GivesBotsTheirWorkBudget) {
  bot("entries/counts.so", "return turn->work_budget == 77;");
  write(
      "arena.toml",
      "game.name = 'rps'\nbots = {folder = 'entries', house = ['fixed']}\nlimits.work_budget = 77");
  EXPECT_EQ(named(json("run --games 1")["standings"], "counts")["score"], 1000);
}

}  // namespace
}  // namespace arena::test
