#include "features/classroom/source_layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/words.hpp"
#include "common/archives/submission.hpp"
#include "engine/admission/contents.hpp"
#include "engine/admission/entry.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "features/classroom/file_names.hpp"

namespace arena::classroom {
namespace {

// What the two tools call a language. MOSS does not know Rust.
struct ToolLanguage {
  const char* jplag;
  const char* moss;
};

// Indexed by compile::Language.
constexpr std::array<ToolLanguage, 4> tool_languages = {
    {{"c", "c"}, {"cpp", "cc"}, {"rust", nullptr}, {"python3", "python"}}};

const ToolLanguage& names_of(compile::Language language) {
  return tool_languages.at(static_cast<std::size_t>(language));
}

// MOSS takes each folder for a student, so there can be no subfolders. It also splits at spaces.
std::string flat_name(std::string path) {
  std::ranges::replace(path, ' ', '_');
  return file_name_for(path);
}

std::optional<compile::Sources> sources_of(const admission::Entry& entry) try {
  auto sources = admission::contents_of(entry.paths(), compile::Wanted::bot).sources;
  return sources && !sources->units.empty() ? sources : std::nullopt;
} catch (const plugin::Refusal&) {
  return std::nullopt;
}

}  // namespace

SourceLayout lay_out_sources(const std::filesystem::path& entries,
                             const std::vector<std::string>& names, const Files& starters,
                             const std::filesystem::path& into) {
  SourceLayout layout;
  std::set<compile::Language> languages;
  std::set<std::string> folders;
  for (const auto& entry : admission::entries_in(entries, "")) {
    if (std::ranges::count(names, entry.name) == 0) continue;
    const auto sources = sources_of(entry);
    if (!sources) {
      layout.without_source.push_back(entry.name);
      continue;
    }
    const auto language = *compile::languages_of(*sources).rbegin();
    languages.insert(language);
    const auto folder = fmt::format("{}/{}/", names_of(language).jplag,
                                    take_unique_name(flat_name(entry.name), folders));
    for (const auto& [path, text] : sources->files) {
      if (!archives::is_code_name(path) || path.find("arena-kit/") != path.npos) continue;
      auto name = flat_name(path);
      while (layout.files.contains(folder + name)) name.insert(0, "_");
      layout.files[folder + name] = text;
    }
  }
  const auto root = shell_word(into.string());
  for (const auto& [name, text] : starters) {
    const auto language =
        name.ends_with(".py") ? compile::Language::python : compile::language_of(name);
    if (!languages.contains(language)) continue;
    const auto& [jplag, moss] = names_of(language);
    layout.files[fmt::format("starter/{}/{}", jplag, name)] = text;
    layout.jplag_commands.push_back(
        fmt::format("java -jar jplag.jar -l {1} -bc {0}/starter/{1} {0}/{1}", root, jplag));
    if (moss == nullptr) continue;
    layout.moss_commands.push_back(
        fmt::format("moss -l {2} -d -b {0}/starter/{1}/{3} {0}/{1}/*/*", root, jplag, moss, name));
  }
  return layout;
}

}  // namespace arena::classroom
