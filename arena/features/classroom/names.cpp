#include "features/classroom/names.hpp"

#include <utf8proc.h>

#include <regex>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

// Returns whether the letters can be cut into pieces that are all among the words.
bool is_made_of(const std::string& letters, const std::vector<std::string>& words) {
  std::vector<bool> is_reached(letters.size() + 1);  // for each position: a piece can end there
  is_reached[0] = true;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    for (const auto& word : words) {
      if (is_reached[at] && letters.compare(at, word.size(), word) == 0)
        is_reached[at + word.size()] = true;
    }
  }
  return is_reached.back();
}

}  // namespace

std::vector<std::string> words_of_name(const std::string& name) {
  constexpr std::size_t max_length = 300;
  const auto text = folded(name.substr(0, max_length));
  std::vector<utf8proc_int32_t> codes(4 * text.size());  // a character has at most four parts
  codes.resize(utf8proc_decompose(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), codes.data(),
      std::ssize(codes), static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK)));
  std::vector<std::string> words(1);
  for (const auto code : codes) {
    const char category = *utf8proc_category_string(code);
    if (category == 'L' || category == 'N') {  // a letter or a number
      words.back() += utf8_of(static_cast<char32_t>(code));
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

std::string letters_of(const std::string& name) { return joined(words_of_name(name), ""); }

bool is_name_of(const std::string& written, const std::string& person) {
  const auto letters = letters_of(written);
  // Older releases of Canvas drop every letter that is not ASCII.
  auto ascii = person;
  std::erase_if(ascii, [](unsigned char sign) { return sign >= 0x80; });
  if (letters.empty()) return letters_of(ascii).empty();
  return is_made_of(letters, words_of_name(person)) || is_made_of(letters, words_of_name(ascii));
}

std::vector<std::string> parts_between_dates(const std::string& name) {
  static const std::regex date(
      R"((^|[^a-z0-9])(20\d\d[-_.]\d\d?[-_.]\d\d?|\d\d?[-_.]\d\d?[-_.]20\d\d|)"
      "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|"
      "oct(ober)?|nov(ember)?|dec(ember)?|spring|summer|fall|autumn|winter)"
      R"([-_ .](\d\d?,?[-_ .])?20\d\d)(?!\d))");
  const auto text = folded(name);
  return {std::sregex_token_iterator(text.begin(), text.end(), date, -1), {}};
}

}  // namespace arena::classroom
