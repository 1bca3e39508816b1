#pragma once

#include <arena/bot.h>

#include <memory>
#include <string>

namespace boost::dll {
class shared_library;
}

namespace arena::plugin {

// A loaded plugin. Loading runs its code, so an untrusted plugin is loaded only in a worker. All
// functions throw Refusal if something is wrong with the plugin.
class Library {
 public:
  // `path` is absolute.
  explicit Library(const std::string& path);
  ~Library();

  // These return a copy of the plugin's table. Fields that an older plugin lacks are zero, and
  // fields that a newer plugin adds are left out.
  arena_bot bot_table() const;
  arena_game game_table() const;

 private:
  std::unique_ptr<boost::dll::shared_library> library_;
};

}  // namespace arena::plugin
