#include "common/starters/starter.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/starters/build_lines.hpp"
#include "common/starters/game_copy.hpp"
#include "common/starters/game_facts.hpp"
#include "engine/contest/schedule.hpp"
#include "engine/plugin/game_table.hpp"

namespace arena::starters {
namespace {

using admission::Catalogue;

std::vector<std::string> languages() { return {"c", "cpp", "rust"}; }

std::string bot_file_in(const std::string& language) {
  return "bot." + (language == "rust" ? "rs" : language);
}

std::string language_named(const std::string& typed) {
  const auto known = languages();
  auto language = lower_case(trimmed(typed));
  if (language == "c++") return "cpp";
  if (std::ranges::count(known, language) == 0) {
    throw InputError("--lang", unknown_word("language", typed, known));
  }
  return language;
}

// Gives the lines that build the practice program here.
std::vector<std::string> describe_building(const std::string& bot_file, const GameCopy& game,
                                           Templates& templates) {
  const auto lines = [&](System system, const std::string& main, const std::string& program) {
    std::vector<std::string> files = {main, bot_file};
    files.insert(files.end(), game.linked.begin(), game.linked.end());
    return build_lines(system, files, program);
  };
  auto here = lines(System::unix_like, "practice.cpp", "practice");
  templates.set("unix_practice", joined(here, "\n"));
  templates.set("unix_test", joined(lines(System::unix_like, "test.cpp", "bot_test"), "\n"));
  templates.set("mingw_practice", joined(lines(System::mingw, "practice.cpp", "practice"), "\n"));
  templates.set("msvc_practice", joined(lines(System::msvc, "practice.cpp", "practice"), "\n"));
  templates.set("game_files", joined(game.linked, " "));
  for (const std::string name : {"building", "cmake_game"}) {
    templates.choose(name, name + (game.is_library ? "_from_library" : "_from_source"));
  }
  return here;
}

}  // namespace

Files sdk_headers(const Catalogue& catalogue) {
  return files_in(catalogue.sdk() / "include", "arena-kit/");
}

Starter bot_starter(const Catalogue& catalogue, const GameChoice& game,
                    const std::string& language) {
  const auto folder = language_named(language);
  const auto bot_file = bot_file_in(folder);
  Templates templates(catalogue.sdk());
  templates.add_parts(folder);
  const auto chosen = choose_game(catalogue, game, templates);
  auto copy = copy_of_game(catalogue, chosen.located, *chosen.rules);
  templates.set("bot_file", bot_file);
  templates.set("settings_literal", literal_of(plugin::settings_text(chosen.given_settings())));
  templates.set("game_word", chosen.shell_argument(copy.path));
  auto commands = describe_building(bot_file, copy, templates);
  commands.insert(commands.end(),
                  {"./practice", "arena check ./ --game " + chosen.shell_argument(copy.path)});

  auto files = templates.filled("bot");
  files.merge(templates.filled(folder));
  files.merge(sdk_headers(catalogue));
  files.merge(copy.files);
  if (folder == "rust") files.merge(files_in(catalogue.sdk() / "rust"));
  return {"a " + templates.text_of("language") + " bot for " + chosen.rules->game().name(), files,
          bot_file, commands};
}

Files bot_files(const Catalogue& catalogue, const plugin::Rules& rules, bool shipped) {
  Files files;
  for (const auto& language : languages()) {
    Templates templates(catalogue.sdk());
    templates.add_parts(language);
    describe_game(rules, shipped, templates);
    files.insert(templates.filled(language).extract(bot_file_in(language)));
  }
  return files;
}

UsualContest usual_contest(const Catalogue& catalogue, const plugin::Rules& rules, bool shipped) {
  Templates templates(catalogue.sdk());
  describe_game(rules, shipped, templates);
  return {split(templates.text_of("house_bots"), ' '),
          parse_count(templates.text_of("games"), 1, contest::most_games),
          templates.text_of("model")};
}

}  // namespace arena::starters
