#include "features/server/static_files.hpp"

#include "base/file.hpp"
#include "common/starters/starter.hpp"
#include "features/server/zip.hpp"

namespace arena::server {

std::map<std::string, Response> static_files(const ServerContext& context) {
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
      for (const auto* path : {"/", "/team", "/projector", "/admin"})
        files[path] = {200, "text/html; charset=utf-8", shared(std::string(text))};
    }
  }
  const auto game = context.game_with_settings();
  for (const std::string language : {"c", "cpp", "rust"}) {
    const auto name = "kit-" + language + ".zip";
    const auto kit = starters::bot_starter(context.machine.catalogue, game, language);
    files["/" + name] = download(name, shared(zip_of("my_bot", kit.files)));
  }
  return files;
}

}  // namespace arena::server
