#include "engine/jail/compile/explain.hpp"

#include <fmt/core.h>

#include "engine/jail/compile/messages.hpp"
#include "engine/plugin/elf_file.hpp"

namespace arena::compile {
namespace {

bool lacks_a_file(std::string_view messages) {
  return contains_any(messages, {"No such file", "not found", "Permission denied", "cannot find",
                                 "unable to open", "Could not find incbin"});
}

std::string missing_entry_line(const Sources& sources) {
  if (sources.wanted == Wanted::game) {
    return "It has no ARENA_GAME line, so the arena cannot find the game in it.\nEnd it with "
           "ARENA_GAME_CLASS(YourClass) or ARENA_GAME(...). `arena new DIR --rules` writes an "
           "example.";
  }
  const auto language = sources.units.front().language;
  const bool is_rust = language == Language::rust;
  std::string line = "ARENA_BOT_CLASS(YourClass, \"*\")";
  if (language == Language::c) line = "ARENA_BOT(.games = \"*\", .choose = your_function)";
  if (is_rust) line = "arena_bot!(YourStruct, \"*\");";
  return fmt::format(
      "It has no {} line, so the arena cannot find the bot in it. A main() is not run.\n"
      "End it with this, outside any comment or #if: {}\n`arena new DIR` writes an example.",
      is_rust ? "arena_bot!" : "ARENA_BOT", line);
}

std::string advice_on(const Sources& sources, const std::string& errors) {
  if (contains_any(errors, {"windows.h", "Windows.h", "conio.h", "stdafx.h", "pch.h"})) {
    return "\nBots are compiled on Linux. Leave out what only Windows has.";
  }
  const auto& root = sources.units.front();
  if (root.language == Language::c &&
      contains_any(sources.files.at(root.name),
                   {"<arena/bot.hpp>", "<iostream>", "using namespace"})) {
    return "\nIt is compiled as C. If it is C++, end its name in .cpp.";
  }
  if (!sources.has_entry_line) return "\n" + missing_entry_line(sources);
  if (!lacks_a_file(errors) && !contains_any(errors, {"undefined reference"})) return "";
  return sources.is_one_file ? "\nThe compiler sees only this file, the SDK and the standard "
                               "libraries. For a bot of several files, give the arena their folder."
                             : "\nThe compiler sees only this folder, the SDK and the standard "
                               "libraries.";
}

}  // namespace

std::optional<std::string> explain_failure(const Sources& sources, const Options& options,
                                           const Outcome& outcome) {
  if (outcome.status == Status::built) {
    // If a bot is wanted and this is a game, the loader reports that. But a library that is not a
    // game must never be loaded as one.
    if (plugin::exports(outcome.library, "arena_game_entry")) return std::nullopt;
    if (sources.wanted != Wanted::game && plugin::exports(outcome.library, "arena_bot_entry"))
      return std::nullopt;
    return missing_entry_line(sources);
  }
  if (outcome.status == Status::out_of_time) {
    return fmt::format(
        "The compiler needs more than its limit of {} of CPU time.\n"
        "Look for a huge table, macro or template, or a long constexpr loop.",
        duration_text(options.time));
  }
  if (outcome.status == Status::stalled) {
    return "The compiler did not finish, and was stopped.\nLook for an #include of a device or a "
           "pipe.";
  }
  if (outcome.status == Status::out_of_memory) {
    return fmt::format(
        "The compiler needs more than its limit of {} of memory.\n"
        "Look for a huge table, macro or template.",
        size_text(options.memory));
  }
  if (outcome.status == Status::too_large) {
    return fmt::format(
        "The compiler writes more than its limit of {}.\n"
        "Look for a huge array with a first value; one of zeros takes no room.",
        size_text(max_output_size));
  }
  if (outcome.status == Status::too_many_messages) {
    return fmt::format("The compiler says more than its limit of {}. It starts:\n{}",
                       size_text(max_messages_size), first_errors(outcome.messages));
  }
  const auto errors = first_errors(outcome.messages);
  return fmt::format("It does not compile:\n{}{}", errors, advice_on(sources, errors));
}

bool may_be_temporary(const Outcome& outcome) {
  if (outcome.status == Status::stalled) return true;
  return outcome.status == Status::failed && lacks_a_file(outcome.messages);
}

}  // namespace arena::compile
