// The house bots that teams can practise against, and that visitors can play.
#pragma once

#include "features/server/lineup.hpp"

namespace arena::server {

class HouseBots {
 public:
  // They are the game's usual ones, the weakest first, and then those of the configuration.
  HouseBots(const ServerContext& context, const Lineup& configured);

  const std::vector<std::string>& names() const { return names_; }
  // Throws HttpError.
  const jail::BotProgram& named(const std::string& name) const;

 private:
  void add(const referee::Contestant& bot);

  std::vector<std::string> names_;
  std::map<std::string, jail::BotProgram> programs_;
};

}  // namespace arena::server
