#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/plugin/bot.hpp"
#include "engine/plugin/loaded_object.hpp"
#include "engine/plugin/snapshot.hpp"
#include "engine/plugin/standard_streams.hpp"

namespace arena::trusted {

// A bot's own copy of the standard streams' settings. No other thread may use the streams.
class StreamSettings {
 public:
  // Copies the current settings.
  StreamSettings() {
    for (const auto stream : plugin::standard_streams())
      bytes_.insert(bytes_.end(), stream.begin(), stream.end());
  }

  // Swaps this copy with the real settings. Call it before and after running the bot's code.
  void exchange() {
    auto next = bytes_.begin();
    for (const auto stream : plugin::standard_streams())
      next = std::swap_ranges(stream.begin(), stream.end(), next);
  }

 private:
  std::vector<char> bytes_;
};

// A copy of a bot's library for loading into this process. It shares no variables with other
// copies.
class LibraryCopy {
 public:
  explicit LibraryCopy(const plugin::Snapshot& library) : library_(library) {}

  // Throws Refusal. Only the calling thread may use the bot. `stream` is that of its first game.
  LibraryCopy& load(const plugin::TimeLimits& limits, const arena_random& stream);
  const plugin::Bot& bot() const { return *bot_; }
  plugin::ClockSource& clock_source() { return clock_source_; }
  plugin::Language language() const { return library_.imports().language; }
  // The streams' settings after loading, if the bot uses the standard streams.
  const std::optional<StreamSettings>& streams() const { return streams_; }
  // Returns true if the bot's variables have certainly not changed since it was loaded.
  bool is_as_loaded();
  // Call this after the bot's thread has ended. Until then, a thread-local destructor keeps the
  // library loaded.
  void unload();

 private:
  std::optional<std::string> variables() const;

  const plugin::Snapshot& library_;
  Descriptor file_;
  std::string path_;
  std::vector<Descriptor> stuck_;  // the files of copies that could not be unloaded
  plugin::ClockSource clock_source_;
  std::optional<plugin::Bot> bot_;
  std::optional<StreamSettings> streams_;
  plugin::LoadedObject object_;
  std::optional<std::string> as_loaded_;
  std::optional<bool> allocates_on_loading_;
};

}  // namespace arena::trusted
