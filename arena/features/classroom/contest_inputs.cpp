#include "features/classroom/contest_inputs.hpp"

#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "engine/admission/fingerprint.hpp"
#include "features/classroom/stored_json.hpp"

namespace arena::classroom {

namespace fs = std::filesystem;

CustomPlugin CustomPlugin::at(const fs::path& path, bool is_game) {
  const auto wanted = is_game ? compile::Wanted::game : compile::Wanted::bot;
  return {path, is_game, hex(admission::fingerprint_of({&path, 1}, wanted))};
}

std::string serialise_inputs(const ContestInputs& inputs, const fs::path& results_folder) {
  const auto relative_to_results = [&](const fs::path& path) {
    std::error_code unreadable;
    return path.empty()
               ? ""
               : fs::relative(fs::absolute(path), fs::absolute(results_folder / "."), unreadable)
                     .string();
  };
  auto custom_plugins = Json::array();
  for (const auto& [path, is_game, fingerprint] : inputs.custom_plugins) {
    custom_plugins.push_back(
        {{"path", relative_to_results(path)}, {"is_game", is_game}, {"fingerprint", fingerprint}});
  }
  return stored_text({{"configuration", relative_to_results(inputs.configuration)},
                      {"folder", relative_to_results(inputs.folder)},
                      {"register", inputs.register_text},
                      {"has_rubric", inputs.has_rubric},
                      {"own_plugins", custom_plugins},
                      {"settings", inputs.settings},
                      {"results_folder", fs::absolute(results_folder / ".").string()}});
}

ContestInputs parse_inputs(const std::string& text, const fs::path& results_folder) try {
  if (text.empty()) return {};
  const auto json = parse_shallow(text);
  const std::string folder = json.at("folder");
  const fs::path original_folder = json.value("results_folder", "");
  const bool has_moved_alone = !original_folder.empty() && !is_folder(results_folder / folder) &&
                               is_folder(original_folder / folder);
  const auto resolve = [&](const std::string& path) {
    std::error_code unreadable;
    const auto& start = has_moved_alone ? original_folder : results_folder;
    return path.empty() ? fs::path() : fs::proximate(start / path, unreadable);
  };
  ContestInputs inputs{resolve(json.at("configuration")), resolve(folder), json.at("register"),
                       json.at("has_rubric")};
  for (const auto& custom : json.value("own_plugins", Json::array()))
    inputs.custom_plugins.push_back(
        {resolve(custom.at("path")), custom.at("is_game"), custom.at("fingerprint")});
  inputs.settings = json.value("settings", "");
  return inputs;
} catch (const Json::exception&) {
  throw InputError("the results file is damaged. Play the contest into a new one.");
}

ContestInputs inputs_of(const store::Results& results) {
  return at_origin(printable(results.path().string()), [&] {
    return parse_inputs(results.attachment(), results.path().parent_path());
  });
}

std::string relocate_inputs(const std::string& text, const fs::path& from, const fs::path& to) {
  return text.empty() ? text : serialise_inputs(parse_inputs(text, from), to);
}

Register latest_register(const ContestInputs& inputs, const std::string& origin) {
  const auto latest = is_folder(inputs.folder) ? register_text_in(inputs.folder) : "";
  return parse_register(latest.empty() ? inputs.register_text : latest, origin);
}

std::string settings_hash(const runner::Plan& plan) {
  std::set<std::string> lines;
  if (plan.game) lines.insert("game " + plan.game->text);
  for (const auto& setting : plan.game_settings) lines.insert(setting.key + "=" + setting.value);
  for (const auto& bot : plan.bots) lines.insert("bot " + bot.text);
  Hasher hasher("settings");
  for (const auto& line : lines) hasher.text(line);
  plan.limits.add_to(hasher);
  return hex(hasher.finish());
}

}  // namespace arena::classroom
