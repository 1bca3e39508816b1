#include "common/starters/starter.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/starters/build_lines.hpp"
#include "common/starters/game_copy.hpp"
#include "common/starters/game_facts.hpp"
#include "engine/contest/limits.hpp"
#include "engine/contest/schedule.hpp"
#include "engine/plugin/game_table.hpp"

namespace arena::starters {
namespace {

using admission::Catalogue;
using admission::Kind;

struct ChosenGame {
  admission::Mention named;
  admission::Located located;
  std::unique_ptr<const plugin::Rules> rules;

  // Those that the user gave.
  plugin::Settings settings() const {
    auto given = rules->settings();
    std::erase_if(given, [&](const auto& value) {
      return std::ranges::count(located.assignments, value.name, &plugin::Assignment::key) == 0;
    });
    return given;
  }
  // `path` leads to a game that is not shipped.
  std::string mention(const std::string& path, const plugin::Settings& with) const {
    return plugin::rules_text(located.shipped ? located.path.stem().string() : path, with);
  }
  // For --game.
  std::string word(const std::string& path) const { return shell_word(mention(path, settings())); }
};

ChosenGame choose_game(const Catalogue& catalogue, const GameChoice& choice, Templates& templates) {
  const auto mention = choice ? *choice : admission::Mention{templates.text_of("usual_game"), ""};
  ChosenGame game{mention, catalogue.locate(Kind::game, mention), catalogue.load_rules(mention)};
  describe_game(*game.rules, game.located.shipped, templates);
  return game;
}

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

Files headers_of(const Catalogue& catalogue) {
  return files_in(catalogue.sdk() / "include", "arena-kit/");
}

// It need not exist yet.
std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code unreadable;
  const auto whole = std::filesystem::absolute(path);
  const auto real = std::filesystem::weakly_canonical(whole, unreadable);
  return ((unreadable ? whole : real) / "").lexically_normal().parent_path();
}

std::string game_name_for(const Catalogue& catalogue, const std::filesystem::path& folder) {
  std::string name;
  for (const unsigned char letter : lower_case(real_path(folder).filename().string())) {
    if (letter == '_' || std::isalnum(letter) != 0) {
      name += static_cast<char>(letter);
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  if (name.empty()) return "my-game";
  // Bots for the shipped game would claim to play this one.
  return std::ranges::count(catalogue.names(Kind::game), name) == 0 ? name : "my-" + name;
}

}  // namespace

Starter bot_starter(const Catalogue& catalogue, const GameChoice& game,
                    const std::string& language) {
  const auto folder = language_named(language);
  const auto bot_file = bot_file_in(folder);
  Templates templates(catalogue.sdk());
  templates.add_parts(folder);
  const auto chosen = choose_game(catalogue, game, templates);
  auto copy = copy_of_game(catalogue, chosen.located, *chosen.rules);
  templates.set("bot_file", bot_file);
  templates.set("settings_literal", literal_of(plugin::settings_text(chosen.settings())));
  templates.set("game_word", chosen.word(copy.path));
  auto commands = describe_building(bot_file, copy, templates);
  commands.insert(commands.end(),
                  {"./practice", "arena check ./ --game " + chosen.word(copy.path)});

  auto files = templates.filled("bot");
  files.merge(templates.filled(folder));
  files.merge(headers_of(catalogue));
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

Starter contest_starter(const Catalogue& catalogue, const GameChoice& game,
                        const std::filesystem::path& folder) {
  Templates templates(catalogue.sdk());
  auto chosen = choose_game(catalogue, game, templates);
  if (const auto setting = templates.text_of("contest_setting"); !setting.empty()) {
    // It comes first, so that the user's own value counts.
    auto& assignments = chosen.located.assignments;
    assignments.insert(assignments.begin(), plugin::parse_assignment(setting, ""));
    chosen.rules = catalogue.load_rules(chosen.named, assignments);
    describe_game(*chosen.rules, chosen.located.shipped, templates);
  }
  auto house = split(templates.text_of("house_bots"), ' ');
  for (auto& bot : house) bot = literal_of(bot);
  templates.set("house", joined(house, ", "));
  // Only a slash tells a folder from a shipped game's name.
  auto path = real_path(chosen.located.path).lexically_relative(real_path(folder)).string();
  if (path.find('/') == std::string::npos) path += "/";
  auto keyless = chosen.settings();
  std::erase_if(keyless, [](const auto& value) { return value.name != name_key; });
  const contest::Limits limits;
  templates.set("title_literal", literal_of(real_path(folder).filename().string()));
  templates.set("game_literal", literal_of(chosen.mention(path, keyless)));
  templates.set("game_word", chosen.word(path));
  templates.set("move_time", duration_text(limits.move_time));
  templates.set("game_time", duration_text(limits.game_time));
  templates.set("memory", size_text(limits.memory));
  templates.set("work_budget", std::to_string(limits.work_budget));
  return {"a contest of " + chosen.rules->game().name(),
          templates.filled("contest"),
          "arena.toml",
          {"arena run"}};
}

Starter game_starter(const Catalogue& catalogue, const std::filesystem::path& folder) {
  const auto name = game_name_for(catalogue, folder);
  Templates templates(catalogue.sdk());
  templates.set("game", name);
  auto files = templates.filled("rules");
  files.merge(headers_of(catalogue));
  std::erase_if(files,
                [](const auto& file) { return file.first.starts_with("arena-kit/arena/kit/"); });
  return {"the game " + name,
          files,
          "game.cpp",
          {"arena check ./", "arena match search random --game ./"}};
}

}  // namespace arena::starters
