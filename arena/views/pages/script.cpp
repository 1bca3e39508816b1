#include "views/pages/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "base/words.hpp"

namespace arena::views {
namespace {

// Of a line such as "export function name(".
std::string exported_name(std::string_view line) {
  const auto start = line.find(' ', line.find(' ') + 1) + 1;
  return std::string(line.substr(start, line.find_first_of(" (", start) - start));
}

class ModuleJoiner {
 public:
  explicit ModuleJoiner(std::span<const WebFile> files) : files_(files) {}

  void add(const std::string& name) {
    if (!added_.insert(name).second) return;
    constexpr std::string_view from = "} from './";
    std::string body;
    std::vector<std::string> exports;
    for (auto line : split(text_of_web_file(files_, name), '\n')) {
      if (line.starts_with("import {")) line.replace(0, line.find(' '), "const");
      if (const auto at = line.find(from); at != std::string::npos && line.ends_with(".js';")) {
        const auto start = at + from.size();
        const auto imported = line.substr(start, line.rfind('\'') - start);
        add(imported);
        line.replace(at, std::string::npos, "} = modules['" + imported + "'];");
      } else if (line.starts_with("export ")) {
        exports.push_back(exported_name(line));
        line.erase(0, line.find(' ') + 1);
      }
      body += line + "\n";
    }
    script_ += fmt::format("modules['{}'] = (() => {{\n{}return {{ {} }};\n}})();\n", name, body,
                           joined(exports, ", "));
  }

  const std::string& script() const { return script_; }

 private:
  std::span<const WebFile> files_;
  std::set<std::string> added_;
  std::string script_ = "const modules = {};\n";
};

}  // namespace

std::string_view text_of_web_file(std::span<const WebFile> files, std::string_view name) {
  const auto file = std::ranges::find(files, name, &WebFile::name);
  if (file == files.end()) throw std::logic_error(fmt::format("no web file is named {}", name));
  return file->text;
}

std::string joined_modules(std::span<const WebFile> files, std::string_view main) {
  ModuleJoiner joiner(files);
  joiner.add(std::string(main));
  return joiner.script();
}

}  // namespace arena::views
