#include "starter/game_copy.hpp"

#include "base/file.hpp"

namespace arena::starter {
namespace {

constexpr const char* game_folder = "arena-kit/game/";

}  // namespace

GameCopy copy_of_game(const admission::Catalogue& catalogue, const admission::Located& game,
                      const plugin::Rules& rules) {
  const auto root = game.path.stem().string() + ".cpp";
  auto shipped = files_in(catalogue.sdk() / "games");
  if (game.shipped && shipped.contains(root)) {
    GameCopy copy{{}, {game_folder + root}, false, game_folder + root};
    for (const auto& [name, bytes] : shipped) {
      if (name == root || shipped[root].find('"' + name + '"') != std::string::npos) {
        copy.files[game_folder + name] = bytes;
      }
    }
    return copy;
  }
  const auto library = game_folder + rules.game().name() + ".so";
  return {{{library, rules.game().snapshot().bytes()}}, {library}, true, library};
}

}  // namespace arena::starter
