#include "common/starters/starter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/starters/game_copy.hpp"
#include "common/starters/python_kit.hpp"
#include "engine/admission/game_folder.hpp"
#include "engine/contest/schedule.hpp"
#include "engine/plugin/game_table.hpp"
#include "engine/runner/check.hpp"

namespace arena::starters {
namespace {

using admission::Catalogue;

std::string bot_file_in(const std::string& language) {
  return "bot." + (language == "rust" ? "rs" : language == "python" ? "py" : language);
}

std::string language_named(const std::string& typed) {
  const auto known = languages();
  auto language = lower_case(trimmed(typed));
  if (language == "c++") return "cpp";
  if (language == "py" || language == "python3") return "python";
  if (std::ranges::count(known, language) == 0) {
    throw InputError("--lang", unknown_word("language", typed, known));
  }
  return language;
}

enum class System { unix_like, mingw, msvc };

// Returns the commands that build a program with nothing but compilers. `files` are C, C++ and Rust
// sources and Linux libraries, with names that need no quotes. The first one contains main.
std::vector<std::string> build_lines(System system, const std::vector<std::string>& files,
                                     const std::string& program) {
  const bool is_unix = system == System::unix_like;
  std::vector<std::string> lines;
  std::string inputs;
  std::string libraries;  // they must follow whatever uses them
  for (const std::filesystem::path file : files) {
    const auto kind = extension_of(file);
    const auto stem = file.stem().string();
    if (kind == ".rs") {
      // Windows gets a DLL, because a static library's dependencies differ between Rust releases.
      lines.push_back(fmt::format("rustc --edition 2021 -O -g --crate-type {} {}",
                                  is_unix ? "staticlib" : "cdylib", file.string()));
      libraries += is_unix
                       ? fmt::format(" lib{}.a -lpthread -ldl", stem)
                       : fmt::format(" {}.{}", stem, system == System::msvc ? "dll.lib" : "dll");
    } else if (kind == ".so") {
      libraries += fmt::format(" -L {0} -l:{1} -Wl,-rpath,'$ORIGIN/{0}'",
                               file.parent_path().string(), file.filename().string());
    } else if (kind == ".c" && system != System::msvc) {
      lines.push_back(fmt::format("{} -O2 -g -Wall -I arena-kit -c {}",
                                  is_unix ? "cc -fsigned-char" : "gcc", file.string()));
      inputs += fmt::format(" {}.o", stem);
    } else {
      inputs += " " + file.string();
    }
  }
  inputs += libraries;
  if (system == System::msvc) {
    lines.push_back(fmt::format("cl /std:c++20 /EHsc /utf-8 /O2 /Zi /W3 /I arena-kit{} /Fe:{}",
                                inputs, program));
  } else {
    lines.push_back(fmt::format("{} -std=c++20 -O2 -g -Wall -I arena-kit{} -o {}",
                                is_unix ? "c++ -fsigned-char" : "g++ -static", inputs, program));
  }
  return lines;
}

// Gives the build commands to the templates. Returns those for the practice program on Linux.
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

void add_strategy(const plugin::Rules& rules, bool shipped, const std::string& language,
                  Templates& templates) {
  if (is_for_searching(rules)) templates.add_parts("search/" + language);
  if (rules.has(ARENA_ORDERS)) templates.add_parts("orders/" + language);
  if (shipped) templates.add_parts(fmt::format("games/{}/{}", rules.game().name(), language));
  if (language == "python") return;
  templates.choose("declared",
                   templates.text_of("max_seats") == "2" ? "for_two_seats" : "for_more_seats");
}

// Adds the kit that a compiled bot is built with, and the commands that build it.
void add_compiled_kit(const Catalogue& catalogue, const ChosenGame& chosen,
                      const std::string& language, GameCopy copy, Templates& templates,
                      Starter& starter) {
  templates.set("settings_literal", literal_of(plugin::settings_text(chosen.given_settings())));
  starter.next_commands = describe_building(starter.file_to_edit, copy, templates);
  starter.next_commands.emplace_back("./practice");
  auto headers = admission::shared_headers_of(chosen.located, *chosen.rules);
  for (const auto& [header, text] : headers) {
    if (language == "cpp" || (language == "c" && header.ends_with(".h")))
      templates.set("includes",
                    fmt::format("{}\n\n#include \"{}\"", templates.text_of("includes"), header));
  }
  auto& files = starter.files;
  files.merge(headers);
  files.merge(templates.filled("bot"));
  files.merge(sdk_headers(catalogue));
  files.merge(copy.files);
  if (language == "rust") files.merge(files_in(catalogue.sdk() / "rust"));
}

// The game's header comes along, because its comments explain the fields of the view.
void add_python_kit(const Catalogue& catalogue, const ChosenGame& chosen,
                    const contest::Limits& limits, GameCopy copy, Starter& starter) {
  auto& files = starter.files;
  files.merge(python_kit(catalogue, *chosen.rules, limits));
  for (auto& [name, text] : admission::shared_headers_of(chosen.located, *chosen.rules))
    files["arena/games/" + name] = std::move(text);
  if (chosen.located.shipped) {
    auto headers = files_in(catalogue.sdk() / "include");
    files.insert(headers.extract(fmt::format("arena/games/{}.h", chosen.rules->game().name())));
  } else {
    files.merge(copy.files);
  }
  starter.next_commands = {"python3 test_bot.py"};
}

}  // namespace

std::vector<std::string> languages() { return {"c", "cpp", "python", "rust"}; }

void describe_limits(const contest::Limits& limits, Templates& templates) {
  std::vector<std::string> lines;
  for (const auto& [name, time] : {std::pair{"move_time", limits.move_time},
                                   {"first_move_time", limits.first_move_time()},
                                   {"game_time", limits.game_time}}) {
    templates.set(name, duration_text(time));
    lines.push_back(fmt::format("setup.{} = std::chrono::microseconds({});  // {}", name,
                                time / std::chrono::microseconds(1), duration_text(time)));
  }
  templates.set("limit_lines", joined(lines, "\n"));
  templates.set("limit_flags", runner::flags_for(limits));
  templates.set("python_time_factor", limits.python_time_factor());
  templates.set("memory", size_text(limits.memory));
  templates.set("work_budget", std::to_string(limits.work_budget));
}

Files sdk_headers(const Catalogue& catalogue) {
  return files_in(catalogue.sdk() / "include", "arena-kit/");
}

Starter bot_starter(const Catalogue& catalogue, const GameChoice& game, const std::string& language,
                    const contest::Limits& limits) {
  const auto folder = language_named(language);
  Templates templates(catalogue.sdk());
  templates.add_parts(folder);
  const auto chosen = choose_game(catalogue, game, templates);
  add_strategy(*chosen.rules, chosen.located.shipped, folder, templates);
  // The bot is told its own limits, but the flags are those of the contest.
  const auto own_limits =
      folder == "python" ? limits.for_language(plugin::Language::python) : limits;
  describe_limits(own_limits, templates);
  templates.set("limit_flags", runner::flags_for(limits));
  auto copy = copy_of_game(catalogue, chosen.located, *chosen.rules);
  const auto game_word = chosen.shell_argument(copy.path);
  Starter starter{
      fmt::format("a {} bot for {}", templates.text_of("language"), chosen.rules->game().name()),
      {},
      bot_file_in(folder),
      {}};
  templates.set("bot_file", starter.file_to_edit);
  templates.set("game_word", game_word);
  // The game's own starter comes first, so that it replaces the template's.
  if (auto own = admission::file_of_game(chosen.located, "starter/" + starter.file_to_edit)) {
    starter.files[starter.file_to_edit] = std::move(*own);
    templates.set("first_step", "It comes with the game. Change it to make it play better.");
  }
  if (folder == "python") {
    add_python_kit(catalogue, chosen, own_limits, std::move(copy), starter);
  } else {
    add_compiled_kit(catalogue, chosen, folder, std::move(copy), templates, starter);
  }
  starter.files.merge(templates.filled(folder));
  starter.next_commands.push_back(
      fmt::format("arena check ./ --game {}{}", game_word, runner::flags_for(limits)));
  templates.set("check_command", starter.next_commands.back());
  templates.set("checkout_action", "actions/checkout@v5");  // a template cannot hold an @
  starter.workflow = templates.filled("workflow", "check.yml");
  return starter;
}

std::string rules_of(const Catalogue& catalogue, const GameChoice& game) {
  Templates templates(catalogue.sdk());
  choose_game(catalogue, game, templates);
  return fmt::format("{}\n\n{}\n", templates.text_of("rules"), templates.text_of("parameters"));
}

Files bot_files(const Catalogue& catalogue, const plugin::Rules& rules, bool shipped) {
  Files files;
  for (const auto& language : languages()) {
    Templates templates(catalogue.sdk());
    templates.add_parts(language);
    describe_game(rules, shipped, templates);
    add_strategy(rules, shipped, language, templates);
    describe_limits({}, templates);
    files[bot_file_in(language)] = templates.filled(language, bot_file_in(language));
  }
  return files;
}

UsualContest usual_contest(const Catalogue& catalogue, const plugin::Rules& rules, bool shipped) {
  Templates templates(catalogue.sdk());
  describe_game(rules, shipped, templates);
  const auto starter = templates.text_of("reference_starter");
  return {split(templates.text_of("house_bots"), ' '),
          parse_count(templates.text_of("games"), 1, contest::max_games),
          templates.text_of("model"), templates.text_of("next_step"),
          starter.empty() ? "" : bot_files(catalogue, rules, shipped).at(starter)};
}

}  // namespace arena::starters
