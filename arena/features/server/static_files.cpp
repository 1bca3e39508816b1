// The answers that do not change while the server runs.
#include <fmt/format.h>

#include "base/file.hpp"
#include "common/archives/zip.hpp"
#include "common/starters/starter.hpp"
#include "features/server/markdown.hpp"
#include "features/server/route.hpp"

namespace arena::server {

std::map<std::string, Response> static_files(const LiveContest& live) {
  const auto& context = live.context;
  const std::map<std::string, std::string> types = {{".css", "text/css; charset=utf-8"},
                                                    {".js", "text/javascript; charset=utf-8"},
                                                    {".svg", "image/svg+xml"}};
  std::map<std::string, Response> files;
  for (const auto& folder : {views::web_files(), web_files()}) {
    for (const auto& [name, text] : folder) {
      const auto type = types.find(extension_of(name));
      if (type != types.end())
        files["/assets/" + std::string(name)] = {200, type->second, shared(std::string(text))};
      if (name != "site.html") continue;
      for (const auto* path : {"/", "/team", "/play", "/projector", "/admin"})
        files[path] = {200, "text/html; charset=utf-8", shared(std::string(text))};
    }
  }
  const auto game = context.game_with_settings();
  for (const auto& language : starters::languages()) {
    const auto name = fmt::format("kit-{}.zip", language);
    const auto kit =
        starters::bot_starter(context.machine.catalogue, game, language, context.plan.limits);
    files["/" + name] = download(name, shared(archives::zip_of("my_bot/", kit.files)));
  }
  files["/view/game"] =
      json_response(Json{{"rules", markup_of(starters::rules_of(context.machine.catalogue, game))},
                         {"house_bots", live.house_bots->names()},
                         {"visitor_games", live.visitor_games->capacity()},
                         {"visitor_moves", max_visitor_moves},
                         {"visitor_minutes", max_visitor_pause.count()}});
  return files;
}

}  // namespace arena::server
