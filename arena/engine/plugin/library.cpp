#include "engine/plugin/library.hpp"

#include <algorithm>
#include <boost/dll/shared_library.hpp>
#include <cstring>

#include "base/error.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::plugin {
namespace {

struct Kind {
  std::string noun;
  std::string entry;
  std::string macro;
  std::uint32_t magic;
};

Kind bot_kind() { return {"bot", "arena_bot_entry", "ARENA_BOT", ARENA_BOT_MAGIC}; }
Kind game_kind() { return {"game", "arena_game_entry", "ARENA_GAME", ARENA_GAME_MAGIC}; }

// Removes Boost's own text from the loader's message, and a path that means nothing to an author.
std::string loader_message(std::string message, const std::string& path) {
  const std::string lead = "dlerror system message: ";
  if (const auto start = message.find(lead); start != std::string::npos) {
    message = message.substr(start + lead.size(), message.rfind(')') - start - lead.size());
  }
  for (const auto& noise : {path + ": ", " (required by " + path + ")"}) {
    if (const auto at = message.find(noise); at != std::string::npos)
      message.erase(at, noise.size());
  }
  return message;
}

Refusal explain_load_failure(const std::string& message) {
  const auto says = [&](const char* words) { return message.find(words) != std::string::npos; };
  // In a worker the loader opens no file. So it is the host that has run out of descriptors.
  if (says(system_reason(EMFILE).c_str())) throw_system_error("load a plugin", EMFILE);
  if (says("cannot open shared object file")) {
    return {Verdict::unloadable,
            "It needs the library " + message.substr(0, message.find(": ")) +
                ", which is not provided: only the C, maths and C++ runtimes are.\n"
                "Link that library statically, or do without it."};
  }
  if (says("failed to map segment") || says("cannot map zero-fill pages")) {
    return {Verdict::memory,
            "Its code and static data do not fit in the memory limit.\nMake its global arrays "
            "smaller."};
  }
  const char* advice = says("undefined symbol")
                           ? "Define that symbol, or compile in the file that does."
                           : "Build it again on a system like the arena's.";
  return {Verdict::unloadable, "It cannot be loaded: " + message + ".\n" + advice};
}

template <class Table>
Table read_table(const boost::dll::shared_library& library, const Kind& kind, const Kind& other) {
  if (!library.has(kind.entry)) {
    if (library.has(other.entry)) {
      throw Refusal(Verdict::unloadable, "It is a " + other.noun + ", not a " + kind.noun + ".");
    }
    throw Refusal(Verdict::unloadable, "It is a library, but no " + kind.noun + ": it exports no " +
                                           kind.entry + ".\nEnd its source with " + kind.macro +
                                           "(...) or " + kind.macro + "_CLASS(...).");
  }
  const void* found = library.get<const void*()>(kind.entry)();
  arena_prefix prefix;
  if (found != nullptr) std::memcpy(&prefix, found, sizeof prefix);
  if (found == nullptr || prefix.magic != kind.magic) {
    throw Refusal(Verdict::incompatible, "Its " + kind.entry + " gives no table of a " + kind.noun +
                                             ".\nLet " + kind.macro + "(...) define it.");
  }
  if (prefix.major != ARENA_ABI_MAJOR) {
    throw Refusal(Verdict::incompatible,
                  "It was built for ABI version " + std::to_string(prefix.major) +
                      ", and this arena has ABI version " + std::to_string(ARENA_ABI_MAJOR) +
                      ".\nBuild it again with this arena's SDK.");
  }
  Table table;
  // Only whole words are copied, so that the table never holds half of a pointer.
  const auto size =
      std::min<std::size_t>(prefix.size, sizeof table) / sizeof(void*) * sizeof(void*);
  std::memcpy(static_cast<void*>(&table), found, size);
  table.prefix.size = sizeof table;
  return table;
}

}  // namespace

Library::Library(const std::string& path) {
  try {
    // Binding now makes a missing symbol fail here, and not in the middle of a game.
    library_ = std::make_unique<boost::dll::shared_library>(path, boost::dll::load_mode::rtld_now);
  } catch (const std::system_error& error) {
    throw explain_load_failure(loader_message(error.what(), path));
  }
}

Library::~Library() = default;

arena_bot Library::bot_table() const {
  return read_table<arena_bot>(*library_, bot_kind(), game_kind());
}

arena_game Library::game_table() const {
  return read_table<arena_game>(*library_, game_kind(), bot_kind());
}

}  // namespace arena::plugin
