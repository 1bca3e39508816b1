// Finds student IDs in file names. An ID is a text, not a number: 007 is not 7.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace arena::classroom {

bool has_digit(std::string_view text);

// A text to look up: either an exact ID, or a file name that may contain IDs.
struct IdQuery {
  std::string text;
  bool is_id = false;
};

// Who uploaded a file, according to its name. UploadedFile explains the fields.
struct Uploader {
  std::string label;
  std::string id{};
  std::string file_id{};

  IdQuery id_query() const { return {id.empty() ? label : id, !id.empty()}; }
  bool operator==(const Uploader&) const = default;
};

// The IDs that were found in a name, and its other words. All words are in lower case.
struct IdsInName {
  struct Match {
    std::string id;
    std::string word_before{};
    std::vector<std::string>
        hyphenated{};  // the neighbouring words that are joined to the ID by - or
  };
  std::vector<Match> matches;
  std::vector<std::string> other_words;
};

class IdIndex {
 public:
  void add(const std::string& id);

  // Returns the matching IDs, spelt as they were added. If no ID in the index has a leading zero, a
  // spreadsheet may have dropped the zeros, so those in the query are ignored.
  std::set<std::string> find(const IdQuery& id_query) const;
  // Finds the IDs that are whole words of the name. Of two that overlap, the longer one counts.
  IdsInName within(const std::string& name) const;

 private:
  void look_up(const std::string& word, std::set<std::string>& found) const;

  std::map<std::string, std::string> ids_;  // by their folded form
  bool keeps_zeros_ = false;
};

}  // namespace arena::classroom
