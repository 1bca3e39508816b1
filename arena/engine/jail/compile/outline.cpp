#include "engine/jail/compile/outline.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace arena::compile {
namespace {

class Scanner {
 public:
  Scanner(std::string_view text, bool is_rust) : text_(text), is_rust_(is_rust) {}

  Outline scan() {
    for (auto token = next(); !token.empty(); token = next()) {
      if (last_ == "#" && token == "include") read_include();
      if (last_ != "define" && last_ != "ifdef" && last_ != "ifndef") record_token(token);
      before_last_ = last_;
      last_ = token;
    }
    return outline_;
  }

  std::string normalised_code() {
    keeps_strings_ = true;
    std::string code;
    for (auto token = next(); !token.empty(); token = next())
      code.append(last_ = token).append(" ");
    return code;
  }

 private:
  bool is_about_files(std::string_view word) const {
    static const std::set<std::string_view> in_rust = {"File", "Path", "PathBuf", "fs"};
    static const std::set<std::string_view> in_c = {
        "access",     "basic_filebuf", "basic_fstream", "basic_ifstream", "filebuf",
        "filesystem", "fopen",         "fopen64",       "freopen",        "fstream",
        "glob",       "ifstream",      "open",          "open64",         "openat",
        "opendir",    "scandir",       "stat",          "wfstream",       "wifstream"};
    return (is_rust_ ? in_rust : in_c).contains(word);
  }

  void record_token(std::string_view token) {
    outline_.may_read_files |= token.size() > 1 && is_about_files(token);
    if (is_rust_) {
      const bool is_called = token == "!" && before_last_ != "!";  // not after macro_rules!
      outline_.exports_bot |= is_called && last_ == "arena_bot";
      return;
    }
    if (token != "(" || before_last_ == "define") return;
    outline_.exports_bot |= last_ == "ARENA_BOT" || last_ == "ARENA_BOT_CLASS";
    outline_.exports_game |= last_ == "ARENA_GAME" || last_ == "ARENA_GAME_CLASS";
    outline_.has_main |= last_ == "main";
    outline_.main_is_void |= last_ == "main" && before_last_ == "void";
  }

  void read_include() {
    const auto open = text_.find_first_not_of(" \t", at_);
    if (open == text_.npos || (text_[open] != '"' && text_[open] != '<')) return;
    const bool in_quotes = text_[open] == '"';
    const auto close = text_.find_first_of(in_quotes ? "\"\n" : ">\n", open + 1);
    at_ = std::min(close, text_.size() - 1) + 1;
    if (close == text_.npos || outline_.includes.size() > max_includes) return;
    outline_.includes.push_back(
        {std::string(text_.substr(open + 1, close - open - 1)), open + 1, in_quotes});
  }

  // Returns the next word, or the next single other character. It is empty at the end of the text.
  std::string_view next() {
    while (at_ < text_.size()) {
      const auto start = at_;
      const auto rest = text_.substr(at_);
      if (rest.starts_with("//")) {
        skip_past("\n");
      } else if (rest.starts_with("/*")) {
        at_ += 2;
        skip_past("*/");
      } else if (rest[0] == '"') {
        skip_string();
        if (keeps_strings_) return text_.substr(start, at_ - start);
      } else if (rest.starts_with("'\"'") || rest.starts_with("'\\\"'")) {
        at_ += rest.find('"') + 2;
      } else if (is_in_word(rest[0])) {
        at_ += std::ranges::find_if_not(rest, is_in_word) - rest.begin();
        return text_.substr(start, at_ - start);
      } else if (++at_; std::isspace(static_cast<unsigned char>(rest[0])) == 0) {
        return rest.substr(0, 1);
      }
    }
    return {};
  }

  static bool is_in_word(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  }

  void skip_past(std::string_view end) {
    const auto found = text_.find(end, at_);
    at_ = found == text_.npos ? text_.size() : found + end.size();
  }

  void skip_string() {
    const bool is_raw = !is_rust_ && last_ == "R" && text_[at_ - 1] == 'R';
    if (is_rust_) {
      const auto word_end = text_.substr(0, at_).find_last_not_of('#') + 1;
      const auto word = text_.substr(0, word_end);
      if (word.ends_with('r')) {
        const auto marks = std::min<std::size_t>(at_++ - word_end, 255);  // rustc's own limit
        skip_past('"' + std::string(marks, '#'));
        return;
      }
    }
    ++at_;
    if (is_raw) {
      constexpr std::size_t max_delimiter_length = 16;
      const auto start = text_.substr(at_, max_delimiter_length);
      skip_past(")" + std::string(start.substr(0, start.find('('))) + '"');
      return;
    }
    // In C, a string without a closing quote ends with its line. That happens in the text of an
    // #error.
    while (at_ < text_.size() && text_[at_] != '"' && (is_rust_ || text_[at_] != '\n')) {
      at_ += text_[at_] == '\\' ? 2 : 1;
    }
    ++at_;
  }

  std::string_view text_;
  bool is_rust_;
  bool keeps_strings_ = false;
  std::size_t at_ = 0;
  std::string_view last_;
  std::string_view before_last_;
  Outline outline_;
};

}  // namespace

Outline outline_of(std::string_view text, bool is_rust) { return Scanner(text, is_rust).scan(); }

std::string normalised_code(std::string_view text, bool is_rust) {
  return Scanner(text, is_rust).normalised_code();
}

}  // namespace arena::compile
