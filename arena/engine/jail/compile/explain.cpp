#include "engine/jail/compile/explain.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "engine/jail/compile/messages.hpp"
#include "engine/plugin/sections.hpp"

namespace arena::compile {
namespace {

bool says_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

bool lacks_a_file(std::string_view messages) {
  return says_any(messages, {"No such file", "not found", "Permission denied", "cannot find",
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
  return std::string("It has no ") + (is_rust ? "arena_bot!" : "ARENA_BOT") +
         " line, so the arena cannot find the bot in it. A main() is not run.\nEnd it with this, "
         "outside any comment or #if: " +
         line + "\n`arena new DIR` writes an example.";
}

std::string advice_on(const Sources& sources, const std::string& errors) {
  if (says_any(errors, {"windows.h", "Windows.h", "conio.h", "stdafx.h", "pch.h"})) {
    return "\nBots are compiled on Linux. Leave out what only Windows has.";
  }
  const auto& root = sources.units.front();
  if (root.language == Language::c &&
      says_any(sources.files.at(root.name), {"<arena/bot.hpp>", "<iostream>", "using namespace"})) {
    return "\nIt is compiled as C. If it is C++, end its name in .cpp.";
  }
  if (!sources.has_entry_line) return "\n" + missing_entry_line(sources);
  if (!lacks_a_file(errors) && !says_any(errors, {"undefined reference"})) return "";
  return sources.is_one_file ? "\nThe compiler sees only this file, the SDK and the standard "
                               "libraries. For a bot of several files, give the arena their folder."
                             : "\nThe compiler sees only this folder, the SDK and the standard "
                               "libraries.";
}

}  // namespace

std::optional<std::string> why_no_plugin(const Sources& sources, const Terms& terms,
                                         const Outcome& outcome) {
  if (outcome.ending == Ending::built) {
    // A game in a bot's place is for the loader to tell. What is no game must not be loaded as one.
    if (plugin::exports(outcome.library, "arena_game_entry")) return std::nullopt;
    if (sources.wanted != Wanted::game && plugin::exports(outcome.library, "arena_bot_entry"))
      return std::nullopt;
    return missing_entry_line(sources);
  }
  if (outcome.ending == Ending::out_of_time) {
    return "The compiler needs more than its limit of " + duration_text(terms.time) +
           " of CPU time.\nLook for a huge table, macro or template, or a long constexpr loop.";
  }
  if (outcome.ending == Ending::stalled) {
    return "The compiler did not finish, and was stopped.\nLook for an #include of a device or a "
           "pipe.";
  }
  if (outcome.ending == Ending::out_of_memory) {
    return "The compiler needs more than its limit of " + size_text(terms.memory) +
           " of memory.\nLook for a huge table, macro or template.";
  }
  if (outcome.ending == Ending::too_large) {
    return "The compiler writes more than its limit of " + size_text(largest_output) +
           ".\nLook for a huge array with a first value; one of zeros takes no room.";
  }
  if (outcome.ending == Ending::too_talkative) {
    return "The compiler says more than its limit of " + size_text(longest_messages) +
           ". It starts:\n" + first_errors(outcome.messages);
  }
  const auto errors = first_errors(outcome.messages);
  return "It does not compile:\n" + errors + advice_on(sources, errors);
}

bool may_pass(const Outcome& outcome) {
  if (outcome.ending == Ending::stalled) return true;
  return outcome.ending == Ending::failed && lacks_a_file(outcome.messages);
}

}  // namespace arena::compile
