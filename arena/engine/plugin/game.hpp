#pragma once

#include <string>
#include <vector>

#include "engine/plugin/game_table.hpp"
#include "engine/plugin/library.hpp"
#include "engine/plugin/snapshot.hpp"

namespace arena::plugin {

// A game plugin that is loaded into this process. Games come from the organiser, and are trusted.
class Game {
 public:
  // Throws Refusal.
  explicit Game(Snapshot snapshot);
  explicit Game(const std::filesystem::path& path) : Game(Snapshot(path)) {}

  const arena_game& table() const { return table_; }
  arena_person person() const { return person_of(table_); }
  const Snapshot& snapshot() const { return snapshot_; }
  const Descriptor& file() const { return *file_; }
  const std::string& name() const { return name_; }
  std::string summary() const { return copy_text(table_.summary); }
  const std::vector<Parameter>& parameters() const { return parameters_; }

 private:
  Snapshot snapshot_;
  std::shared_ptr<const Descriptor> file_;
  Library library_;
  arena_game table_;
  std::string name_;
  std::vector<Parameter> parameters_;
};

}  // namespace arena::plugin
