// Finds students by their IDs, which are texts: 007 is not 7.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace arena::classroom {

bool has_digit(std::string_view text);

// Who handed something in: an ID, or only a file's name, which may hold one.
struct Claim {
  std::string text;
  bool is_id = false;
};

// Who an upload's name says it is from.
struct Uploader {
  std::string label;  // see Address for all three
  std::string id{};
  std::string file_id{};

  Claim claim() const { return {id.empty() ? label : id, !id.empty()}; }
  bool operator==(const Uploader&) const = default;
};

// All words are in lower case.
struct IdsInName {
  struct Match {
    std::string id;
    std::string word_before{};
    std::vector<std::string> hyphenated{};  // the other words that a - or a . joins to it
  };
  std::vector<Match> matches;
  std::vector<std::string> other_words;
};

class IdIndex {
 public:
  void add(const std::string& id);

  // The IDs that fit, as they were added. If none of them has a leading zero, a spreadsheet may
  // have dropped those, and a claim's then do not count.
  std::set<std::string> find(const Claim& claim) const;
  // Those that are whole words of a name, with what stands around them. The longer of two that
  // overlap counts.
  IdsInName within(const std::string& name) const;

 private:
  void look_up(const std::string& word, std::set<std::string>& found) const;

  std::map<std::string, std::string> ids_;  // by their folded form
  bool keeps_zeros_ = false;
};

}  // namespace arena::classroom
