// Finds student IDs in file names. An ID is a text, not a number: 007 is not 7.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace arena::classroom {

inline bool is_digit(char character) { return character >= '0' && character <= '9'; }
inline bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

// A text to look up: either an exact ID, or a file name that may contain IDs.
struct IdQuery {
  std::string text;
  bool is_id = false;
  std::vector<std::string>
      other_ids{};  // of the same student; they are tried if `text` is not found
};

// A student as a course system knows them. A roster may have any of their IDs.
struct Person {
  std::string name;
  std::vector<std::string> ids{};

  IdQuery id_query() const { return {ids.empty() ? "" : ids[0], true, ids}; }
  bool shares_an_id(const Person& other) const {
    return std::ranges::find_first_of(ids, other.ids) != ids.end();
  }
};

// Who uploaded a file, according to its name.
struct Uploader {
  std::string label;      // "doejane_123"; in a plain archive, the file's stem or the folder's name
  std::string id{};       // empty in a plain archive
  std::string file_id{};  // Canvas's number for the upload; a later one is higher
  std::vector<Person> people{};  // from Gradescope's metadata, or GitHub Classroom's roster

  IdQuery id_query() const { return {id.empty() ? label : id, !id.empty()}; }
  // Returns one for each of the people, or else the one above.
  std::vector<IdQuery> id_queries() const;
};

// The IDs that were found in a name, and its other words. All words are in lower case.
struct IdsInName {
  struct Match {
    std::string id;
    std::string word_before{};
    std::vector<std::string> hyphenated{};  // the words that a - or a . joins to the ID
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
  // Returns null if the folded word is not an ID.
  const std::string* look_up(const std::string& word) const;

  std::map<std::string, std::string> ids_;  // by their folded form
  bool keeps_zeros_ = false;
};

}  // namespace arena::classroom
