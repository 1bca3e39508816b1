#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/jail/trusted/own_streams.hpp"
#include "engine/plugin/bot.hpp"
#include "engine/plugin/loaded_object.hpp"
#include "engine/plugin/snapshot.hpp"

namespace arena::trusted {

// A bot's library, to be loaded into this process with variables that no other copy shares.
class OwnCopy {
 public:
  explicit OwnCopy(const plugin::Snapshot& library) : library_(library) {}

  // Throws Refusal. The bot is for the calling thread alone.
  OwnCopy& load();
  const plugin::Bot& bot() const { return *bot_; }
  // As loading left them, if the bot uses them.
  const std::optional<OwnStreams>& streams() const { return streams_; }
  // Whether a game would find it just as it was loaded. In doubt, false.
  bool is_as_loaded();
  // Once that thread has ended: until then, a thread-local destructor keeps the library loaded.
  void unload();

 private:
  std::optional<std::string> variables() const;

  const plugin::Snapshot& library_;
  Descriptor file_;
  std::string path_;
  std::vector<Descriptor> stuck_;  // of copies that could not be unloaded
  std::optional<plugin::Bot> bot_;
  std::optional<OwnStreams> streams_;
  plugin::LoadedObject object_;
  std::optional<std::string> as_loaded_;
  std::optional<bool> allocates_on_loading_;
};

}  // namespace arena::trusted
