#include "common/starters/build_lines.hpp"

#include <filesystem>

#include "base/file.hpp"

namespace arena::starters {

std::vector<std::string> build_lines(System system, const std::vector<std::string>& files,
                                     const std::string& program) {
  const bool is_unix = system == System::unix_like;
  std::vector<std::string> lines;
  std::string inputs;
  std::string libraries;  // they must follow whatever uses them
  for (const std::filesystem::path file : files) {
    const auto kind = extension_of(file);
    const auto stem = file.stem().string();
    if (kind == ".rs") {
      // Windows libraries that an archive would need differ from one release of Rust to the next.
      lines.push_back("rustc --edition 2021 -g --crate-type " +
                      std::string(is_unix ? "staticlib " : "cdylib ") + file.string());
      libraries += is_unix ? " lib" + stem + ".a -lpthread -ldl"
                           : " " + stem + (system == System::msvc ? ".dll.lib" : ".dll");
    } else if (kind == ".so") {
      libraries += " -L " + file.parent_path().string() + " -l:" + file.filename().string() +
                   " -Wl,-rpath,'$ORIGIN/" + file.parent_path().string() + "'";
    } else if (kind == ".c" && system != System::msvc) {
      lines.push_back((is_unix ? "cc" : "gcc") + (" -g -Wall -I arena-kit -c " + file.string()));
      inputs += " " + stem + ".o";
    } else {
      inputs += " " + file.string();
    }
  }
  inputs += libraries;
  if (system == System::msvc) {
    lines.push_back("cl /std:c++20 /EHsc /utf-8 /Zi /W3 /I arena-kit" + inputs + " /Fe:" + program);
  } else {
    lines.push_back((is_unix ? "c++" : "g++ -static") +
                    (" -std=c++20 -g -Wall -I arena-kit" + inputs + " -o " + program));
  }
  return lines;
}

}  // namespace arena::starters
