// The configuration, game and machine of a served contest. They do not change while the server
// runs.
#pragma once

#include "engine/admission/entry.hpp"
#include "engine/runner/configuration.hpp"
#include "engine/store/setup.hpp"
#include "features/server/timestamp.hpp"

namespace arena::server {

constexpr const char* settings_table = "serve";

// The [serve] table of arena.toml.
struct Settings {
  std::optional<Timestamp> deadline;
  std::optional<std::int64_t> ladder_games;  // per pair of bots
  std::vector<admission::PluginName> ladder_house;
  std::uint64_t upload_size = 80 * mebibyte;
  std::int64_t uploads_a_minute = 20;
  std::int64_t rehearsal = 0;  // how many house bots stand in for teams; only a flag sets it
};

// Throws InputError.
Settings settings_in(const runner::TomlFile& file);

struct ServerContext {
  // Throws InputError.
  ServerContext(runner::Plan contest, Settings serve_settings, runner::Machine host,
                std::filesystem::path data);

  // Returns a hash of everything that a verdict or a game of the ladder depends on.
  Hash terms() const;
  // Returns the game with the contest's parameters, for making a starter kit.
  admission::PluginName game_with_settings() const;
  // Returns the shipped bots that suit the game, the weakest first.
  std::vector<admission::Entry> usual_house_bots() const;

  runner::Plan plan;
  Settings settings;
  runner::Machine machine;
  std::filesystem::path folder;
  std::shared_ptr<const plugin::Rules> rules;
  std::string game_in_kit;  // the path for --game in a starter kit; empty for a shipped game
  store::Setup ladder;      // these two setups have no entrants yet
  store::Setup finals;
};

}  // namespace arena::server
