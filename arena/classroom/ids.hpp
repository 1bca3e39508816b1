// Finds students by their IDs, which are texts: 007 is not 7.
#pragma once

#include <map>
#include <set>
#include <string>

namespace arena::classroom {

bool is_digits(std::string_view text);
bool has_digit(std::string_view text);

// Who handed something in: an ID, or only a file's name, which may hold one.
struct Claim {
  std::string text;
  bool is_id = false;
};

class IdIndex {
 public:
  void add(const std::string& id);

  // The IDs that fit, as they were added. If none of them has a leading zero, a spreadsheet may
  // have dropped those, and a claim's then do not count.
  std::set<std::string> find(const Claim& claim) const;

 private:
  void look_up(const std::string& word, std::set<std::string>& found) const;

  std::map<std::string, std::string> ids_;  // by their folded form
  bool keeps_zeros_ = false;
};

}  // namespace arena::classroom
