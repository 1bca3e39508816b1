#include "engine/jail/compile/python_sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

// Python obeys a comment such as "coding: gbk" in one of the first two lines.
bool declares_a_code_page(std::string_view bytes) {
  const auto start = lower_case(bytes.substr(0, bytes.find('\n', bytes.find('\n') + 1)));
  return std::ranges::any_of(split(start, '\n'), [](const std::string& line) {
    const auto word = std::min(line.find("coding:"), line.find("coding="));
    return trimmed(line).starts_with('#') && word != line.npos &&
           line.find("utf", word) == line.npos;
  });
}

std::string python_text_of(std::string bytes) {
  if (declares_a_code_page(bytes)) return bytes;
  return plain_text(decode_text(bytes).text);
}

void add_words_of(std::string_view code, std::set<std::string, std::less<>>& words) {
  const auto is_letter = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
  };
  for (const auto* next = code.begin(); next != code.end();) {
    const auto* start = std::find_if(next, code.end(), is_letter);
    next = std::find_if_not(start, code.end(), is_letter);
    words.emplace(start, next);
  }
}

// Tests and tools must not count as the bot. A module can be imported only if its name is written
// somewhere, unless the bot computes or loads names.
Files files_reached_from(const std::string& main_file, Files code) {
  Files reached;
  std::set<std::string, std::less<>> words;
  for (std::vector<std::string> found = {main_file}; !found.empty();) {
    for (const auto& name : std::exchange(found, {})) {
      add_words_of(normalised_python(code.at(name)), words);
      reached.insert(code.extract(name));
    }
    const auto is_written = [&](const char* word) { return words.contains(word); };
    const bool reaches_all = std::ranges::any_of(
        std::array{"importlib", "__import__", "pkgutil", "runpy", "pickle", "exec"}, is_written);
    for (const auto& file : code) {
      const fs::path path = file.first;
      const auto module = path.stem() == "__init__" ? path.parent_path().filename() : path.stem();
      if (reaches_all || words.contains(module.native())) found.push_back(file.first);
    }
  }
  return reached;
}

// Returns the place after the string that starts at `start`.
std::size_t end_of_string(std::string_view code, std::size_t start) {
  const bool is_long = code.substr(start, 3) == std::string(3, code[start]);
  const auto quotes = code.substr(start, is_long ? 3 : 1);
  for (auto at = start + quotes.size(); at < code.size(); at += code[at] == '\\' ? 2 : 1) {
    if (code.substr(at).starts_with(quotes)) return at + quotes.size();
    if (!is_long && code[at] == '\n') return at;
  }
  return code.size();
}

}  // namespace

std::string normalised_python(std::string_view code) {
  std::string text;
  const auto end_line = [&] {
    text.erase(text.find_last_not_of(" \t\n") + 1);
    if (!text.empty()) text += '\n';
  };
  for (std::size_t at = 0; at < code.size();) {
    const char letter = code[at];
    const auto end = letter == '#'                     ? std::min(code.find('\n', at), code.size())
                     : letter == '"' || letter == '\'' ? end_of_string(code, at)
                                                       : at + 1;
    if (letter == '\n') {
      end_line();
    } else if (letter != '#') {
      text += code.substr(at, end - at);
    }
    at = end;
  }
  end_line();
  return text;
}

bool defines_choose(std::string_view code) {
  return std::ranges::any_of(split(normalised_python(code), '\n'), [](std::string line) {
    std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t'; });
    return line.starts_with("defchoose(");
  });
}

bool is_usual_main_file(const fs::path& file) {
  return lower_case(file.filename().string()) == "bot.py";
}

std::vector<std::string> main_file_candidates(const Files& code) {
  std::vector<std::string> well_named;
  std::vector<std::string> with_choose;
  for (const auto& [name, text] : code) {
    if (is_usual_main_file(name)) well_named.push_back(name);
    if (code.size() == 1 || defines_choose(text)) with_choose.push_back(name);
  }
  return well_named.empty() ? with_choose : well_named;
}

Sources python_sources_of(const fs::path& folder, const std::vector<ListedFile>& files,
                          bool is_one_file) {
  EntryFiles reader(folder, {}, is_one_file);
  Files code;
  for (const auto& [path, is_ignored] : files) {
    if (!is_ignored && plugin::is_python_name(path))
      code[path] = python_text_of(reader.bytes_of(path));
  }
  auto mains =
      code.contains("bot.py") ? std::vector<std::string>{"bot.py"} : main_file_candidates(code);
  if (mains.empty()) {
    throw plugin::Refusal(plugin::Verdict::unloadable,
                          "None of its Python files has a function choose.\n"
                          "Write `def choose(turn):` in a file named bot.py.");
  }
  if (mains.size() > 1) {
    for (auto& name : mains) name = in_quotes(name);
    throw plugin::Refusal(
        plugin::Verdict::ambiguous,
        fmt::format("Its folder holds several bots: {}.\n"
                    "Name the one that should play bot.py, and put it at the top.",
                    listed(mains)));
  }
  return {.folder = folder,
          .files = files_reached_from(mains.front(), std::move(code)),
          .units = {{mains.front(), Language::python}},
          .has_entry_line = true,
          .is_one_file = is_one_file,
          .may_read_files = true};
}

}  // namespace arena::compile
