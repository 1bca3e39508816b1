#pragma once

#include <arena/bot.h>

#include <memory>
#include <string>

namespace boost::dll {
class shared_library;
}

namespace arena::plugin {

// A loaded plugin. Loading runs its code, so a stranger's is loaded only in a worker. Whatever is
// wrong with a plugin is thrown as a Refusal.
class Library {
 public:
  // `path` is absolute.
  explicit Library(const std::string& path);
  ~Library();

  // A copy of the plugin's table at this host's size: fields that an older plugin lacks are zero,
  // and those that a newer one adds are left out.
  arena_bot bot_table() const;
  arena_game game_table() const;

 private:
  std::unique_ptr<boost::dll::shared_library> library_;
};

}  // namespace arena::plugin
