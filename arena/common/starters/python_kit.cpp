#include "common/starters/python_kit.hpp"

#include <fmt/core.h>

#include "common/starters/recorded_games.hpp"
#include "common/starters/templates.hpp"
#include "engine/jail/python_terms.hpp"

namespace arena::starters {
namespace {

// Writes a type stub from layouts, whose form sdk/python/arena/fields.py describes.
class StubWriter {
 public:
  // Returns the name of the layout's type, and defines that type if it needs a class.
  std::string type_of(const nlohmann::json& layout) {
    const std::string kind = layout.at("kind");
    if (kind == "array") return fmt::format("tuple[{}, ...]", type_of(layout.at("item")));
    if (kind != "struct" && !layout.contains("values"))
      return kind == "float" || kind == "bool" ? kind : "int";
    std::string body;
    if (kind == "struct") {
      for (const auto& field : layout.at("fields"))
        body += fmt::format("    {}: {}\n", field.at("name").get<std::string>(),
                            type_of(field.at("type")));
    } else {
      for (const auto& [name, value] : layout.at("values").items())
        body += fmt::format("    {} = {}\n", name, value.dump());
    }
    std::string name = layout.at("name");
    while (name == "View" || name == "Order" ||
           (bodies_.contains(name) && bodies_.at(name) != body))
      name += '_';
    if (bodies_.emplace(name, body).second) {
      classes_ += fmt::format("class {}({}):\n{}\n", name,
                              kind == "struct" ? "typing.NamedTuple" : "enum.IntEnum",
                              body.empty() ? "    ...\n" : body);
    }
    return name;
  }

  std::string stub_for(const nlohmann::json& game) {
    const auto type_named = [&](const char* key) {
      const auto layout = game.value(key, nlohmann::json());
      return layout.is_null() ? "typing.Any" : type_of(layout);
    };
    const auto view = type_named("view");
    const auto order = type_named("order");
    return fmt::format(
        "\"\"\"The fields of turn.view, and the type of an order.\"\"\"\n\nimport enum\nimport "
        "typing\n\n"
        "{}View = {}\nOrder = {}\n",
        classes_, view, order);
  }

 private:
  std::map<std::string, std::string> bodies_;
  std::string classes_;
};

}  // namespace

Files python_kit(const admission::Catalogue& catalogue, const plugin::Rules& rules,
                 const contest::Limits& limits) {
  auto files = files_in(catalogue.sdk() / "python");
  std::erase_if(files, [](const auto& file) { return file.first.ends_with(".pyc"); });
  auto recorded = recorded_games(rules, limits);
  recorded["game"] =
      nlohmann::json::parse(jail::game_for_python(jail::Jail(catalogue.worker_program()), rules));
  files["arena/view.pyi"] = StubWriter().stub_for(recorded["game"]);
  files["arena/recorded.json"] = recorded.dump() + "\n";
  return files;
}

}  // namespace arena::starters
