#include "engine/admission/game_folder.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"

namespace arena::admission {

std::optional<std::string> file_of_game(const Located& game, const std::string& name) {
  const auto path = game.path / name;
  std::error_code not_there;
  if (game.shipped || !std::filesystem::is_regular_file(path, not_there)) return std::nullopt;
  const auto origin = printable(path.string());
  return decode_saved_text(at_origin(origin, [&] { return read_file(path, mebibyte); }), origin);
}

std::map<std::string, std::string> shared_headers_of(const Located& game,
                                                     const plugin::Rules& rules) {
  std::map<std::string, std::string> headers;
  for (const char* ending : {".h", ".hpp"}) {
    const auto name = rules.game().name() + ending;
    if (auto text = file_of_game(game, name)) headers[name] = std::move(*text);
  }
  return headers;
}

}  // namespace arena::admission
