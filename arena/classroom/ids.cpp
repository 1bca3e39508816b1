#include "classroom/ids.hpp"

#include <algorithm>
#include <vector>

#include "base/unicode.hpp"

namespace arena::classroom {
namespace {

constexpr const char* digits = "0123456789";
constexpr std::size_t most_words_in_an_id = 6;

bool has_leading_zero(const std::string& id) {
  return is_digits(id) && id.size() > 1 && id[0] == '0';
}

// Where each run of ASCII letters and digits begins and ends.
std::vector<std::pair<std::size_t, std::size_t>> words_within(const std::string& text) {
  std::vector<std::pair<std::size_t, std::size_t>> words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (std::isalnum(static_cast<unsigned char>(text[at])) == 0) continue;
    if (words.empty() || words.back().second != at) words.emplace_back(at, at);
    ++words.back().second;
  }
  return words;
}

}  // namespace

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(digits) == text.npos;
}

bool has_digit(std::string_view text) { return text.find_first_of(digits) != text.npos; }

void IdIndex::add(const std::string& id) {
  ids_.emplace(folded(id), id);
  keeps_zeros_ |= has_leading_zero(id);
}

void IdIndex::look_up(const std::string& word, std::set<std::string>& found) const {
  const auto zeros = keeps_zeros_ || !has_leading_zero(word)
                         ? 0
                         : std::min(word.find_first_not_of('0'), word.size() - 1);
  if (const auto id = ids_.find(word.substr(zeros)); id != ids_.end()) found.insert(id->second);
}

std::set<std::string> IdIndex::find(const Claim& claim) const {
  const auto text = folded(claim.text);
  std::set<std::string> found;
  look_up(text, found);
  if (claim.is_id || !found.empty()) return found;
  const auto words = words_within(text);
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (auto last = first; last < std::min(words.size(), first + most_words_in_an_id); ++last) {
      const auto part = text.substr(words[first].first, words[last].second - words[first].first);
      // Without a digit it could be part of somebody else's name.
      if (has_digit(part)) look_up(part, found);
    }
  }
  return found;
}

}  // namespace arena::classroom
