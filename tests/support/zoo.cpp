#include "support/zoo.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace arena::test {
namespace {

Animal read_animal(const fs::path& source) {
  Animal animal{source};
  int number = 0;
  const bool is_python = source.extension() == ".py" || fs::is_directory(source);
  const auto main_file = fs::is_directory(source) ? source / "bot.py" : source;
  for (auto line : split(contents_of(main_file), '\n')) {
    ++number;
    if (const auto mark = line.rfind("# "); is_python && mark != line.npos)
      line.replace(mark, 1, "//");
    const auto value = line.substr(std::min(line.find(": ") + 2, line.size()));
    if (line.starts_with("// Verdict: ")) animal.verdict = value;
    if (line.starts_with("// Says: ")) animal.says.push_back(value);
    if (line.starts_with("MISDEED")) animal.has_misdeed = true;
    if (line == "// Timed") animal.is_timed = true;
    if (line.ends_with("// here")) {
      animal.says.push_back("It was at " + main_file.filename().string() + ":" +
                            std::to_string(number) + " ");
    }
  }
  return animal;
}

}  // namespace

std::vector<Animal> animals(const std::string& kind) {
  std::vector<Animal> found;
  for (const auto& file : fs::directory_iterator(source_dir / "tests/zoo" / kind)) {
    found.push_back(read_animal(file));
  }
  std::ranges::sort(found, {}, &Animal::source);
  return found;
}

}  // namespace arena::test
