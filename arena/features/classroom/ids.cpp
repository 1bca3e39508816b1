#include "features/classroom/ids.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

constexpr std::size_t max_words_in_an_id = 6;

bool has_leading_zero(const std::string& id) {
  return is_digits(id) && id.size() > 1 && id[0] == '0';
}

// Returns where each run of letters and digits begins and ends.
std::vector<std::pair<std::size_t, std::size_t>> word_ranges(const std::string& text) {
  std::vector<std::pair<std::size_t, std::size_t>> words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    // A two-byte letter such as é is part of its word. A longer one ends the word, because Chinese
    // is written without spaces.
    const auto starts_two_byte_letter = [](unsigned char first) { return (first & 0xE0) == 0xC0; };
    if (std::isalnum(byte) == 0 && !starts_two_byte_letter(byte) &&
        !(at > 0 && starts_two_byte_letter(text[at - 1])))
      continue;
    if (words.empty() || words.back().second != at) words.emplace_back(at, at);
    ++words.back().second;
  }
  return words;
}

}  // namespace

std::vector<IdQuery> Uploader::id_queries() const {
  if (people.empty()) return {id_query()};
  std::vector<IdQuery> all;
  std::ranges::transform(people, std::back_inserter(all), &Person::id_query);
  return all;
}

void IdIndex::add(const std::string& id) {
  ids_.emplace(folded(id), id);
  keeps_zeros_ |= has_leading_zero(id);
}

const std::string* IdIndex::look_up(const std::string& word) const {
  const auto zeros = keeps_zeros_ || !has_leading_zero(word)
                         ? 0
                         : std::min(word.find_first_not_of('0'), word.size() - 1);
  const auto id = ids_.find(word.substr(zeros));
  return id == ids_.end() ? nullptr : &id->second;
}

std::set<std::string> IdIndex::find(const IdQuery& id_query) const {
  if (const auto* id = look_up(folded(id_query.text))) return {*id};
  for (const auto& other : id_query.other_ids) {
    if (const auto* id = look_up(folded(other))) return {*id};
  }
  if (id_query.is_id) return {};
  std::set<std::string> found;
  for (const auto& match : within(id_query.text).matches) found.insert(match.id);
  return found;
}

IdsInName IdIndex::within(const std::string& name) const {
  const auto text = folded(name);
  const auto words = word_ranges(text);
  const auto text_of = [&](std::size_t first, std::size_t last) {
    return text.substr(words[first].first, words[last].second - words[first].first);
  };
  const auto is_hyphen = [&](std::size_t at) { return text[at] == '-' || text[at] == '.'; };
  IdsInName result;
  bool follows_id = false;
  for (std::size_t first = 0, end = 0; first < words.size(); first = end) {
    const std::string* found = nullptr;
    for (end = std::min(words.size(), first + max_words_in_an_id); end > first; --end) {
      found = look_up(text_of(first, end - 1));
      if (found != nullptr) break;
    }
    if (found == nullptr) {
      end = first + 1;
      result.other_words.push_back(text_of(first, first));
      if (follows_id && is_hyphen(words[first].first - 1))
        result.matches.back().hyphenated.push_back(result.other_words.back());
    } else {
      auto& match = result.matches.emplace_back(IdsInName::Match{*found});
      if (first > 0 && !follows_id) match.word_before = result.other_words.back();
      if (!match.word_before.empty() && is_hyphen(words[first].first - 1))
        match.hyphenated.push_back(match.word_before);
    }
    follows_id = found != nullptr;
  }
  return result;
}

}  // namespace arena::classroom
