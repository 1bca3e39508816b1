// The installed man page, and the completion in real shells.
#include <regex>

#include "packaging/installation.hpp"

namespace arena::test {
namespace {

using Manual = Installation;

TEST_F(Manual, HasEveryWordOfEveryCommandsHelp) {
  install("usr");
  EXPECT_EQ(output_of("man --warnings -M usr/share/man arena 2>&1 >/dev/null"), "");
  const auto plain = [](std::string text) {
    std::erase(text, '`');
    return joined(words_of(text), " ");
  };
  const auto page = plain(output_of("MANWIDTH=400 man -M usr/share/man arena"));
  const auto commands = words_of(
      output_of("usr/bin/arena --help | sed -n '/^Subcommands/,/^$/p' | grep -oP '^  \\K\\S+'"));
  ASSERT_THAT(commands, testing::IsSupersetOf({"check", "new", "doctor"}));
  for (const auto& command : commands) {
    const auto help = arena(Words{command, "--help"}).out;
    const std::regex gap(R"(\n+|  +|Usage: |Positionals:|Options:|-h,| \.\.\.)");
    for (std::sregex_token_iterator part(help.begin(), help.end(), gap, -1), end; part != end;
         ++part) {
      EXPECT_NE(page.find(plain(*part)), std::string::npos) << command << ": " << *part;
    }
  }
}

class Completion : public Installation, public testing::WithParamInterface<const char*> {};

TEST_P(Completion, FinishesCommandsFlagsGamesBotsAndFiles) {
  install("first");
  fs::rename(at("first"), at("moved"));
  write("bin/.keep", "");
  fs::create_symlink(at("moved/bin/arena"), at("bin/arena"));
  write("my bot.c", "");
  write("entries/ann.c", "");
  write("entry.txt", "");
  write("moved/lib/arena/games/added-later.so", "");
  write(".bashrc", "PS1=READY; source moved/share/bash-completion/completions/arena");
  write(".zshrc",
        "PS1=READY; fpath=($PWD/moved/share/zsh/site-functions $fpath)\n"
        "autoload -U compinit; compinit -u -D");
  write(".config/fish/config.fish",
        "function fish_prompt; echo READY; end; set fish_autosuggestion_enabled 0\n"
        "source moved/share/fish/vendor_completions.d/arena.fish");
  // Or fish would set out to read all of the machine's man pages.
  write(".local/share/fish/generated_completions/.keep", "");

  Process shell({{"env", "-i", "TERM=xterm", "HOME=" + at(".").string(),
                  "PATH=" + at("bin").string() + ":/usr/bin:/bin", GetParam(), "-i"},
                 at("."),
                 true});
  shell.read_until("READY");
  // Presses Tab, then puts a command before the line that shows its words.
  const auto completed = [&](const std::string& typed) {
    shell.type("arena " + typed + "\t\001sh -c 'echo \"$@\" >line; echo DO\"\"NE' \n");
    shell.read_until("DONE");
    shell.read_until("READY");
    return std::string(trimmed(contents_of(at("line"))));
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"doc", "doctor"},
      {"--ver", "--version"},
      {"run --dry", "run --dry-run"},
      {"check --dry", "check --dry"},
      {"check --game conn", "check --game connect4"},
      {"check --game=tic", "check --game=tictactoe"},
      {"play added", "play added-later"},
      {"match --json random cham", "match --json random champion"},
      {"play rps --against pers", "play rps --against person"},
      {"new --lang ru", "new --lang rust"},
      {"run --format sw", "run --format swiss"},
      {"export cup.db sta", "export cup.db standings"},
      {"check my", "check my bot.c"},
      {"check entries/a", "check entries/ann.c"},
      {"run --out=entry", "run --out=entry.txt"},
      {"match --seed my", "match --seed my"},
  };
  for (const auto& [typed, whole] : cases) EXPECT_EQ(completed(typed), whole);
}

INSTANTIATE_TEST_SUITE_P(, Completion, testing::Values("bash", "zsh", "fish"),
                         [](const auto& shell) { return std::string(shell.param); });

}  // namespace
}  // namespace arena::test
