#pragma once

#include <string>
#include <vector>

#include "plugin/library.hpp"
#include "plugin/parameters.hpp"

namespace arena::plugin {

// What a bot says about itself.
struct BotDescription {
  std::string games;
  std::string summary;
  std::vector<Parameter> parameters;

  bool plays(const std::string& game) const;
};

// A bot plugin, loaded into this process, which must be a worker.
class Bot {
 public:
  // Throws Refusal.
  explicit Bot(const std::string& path);

  const arena_bot& table() const { return table_; }
  BotDescription description() const;

 private:
  Library library_;
  arena_bot table_;
};

}  // namespace arena::plugin
