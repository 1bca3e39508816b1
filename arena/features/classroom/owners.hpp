// Which students of a roster a submission belongs to: one, a team, or nobody for certain.
#pragma once

#include "features/classroom/roster.hpp"

namespace arena::classroom {

struct Owners {
  std::set<std::string> ids{};      // it is certainly theirs
  std::set<std::string> perhaps{};  // it may be theirs too
  bool may_be_anybodys = false;
  std::string doubt{};  // why, and what the teacher can do about it; may be empty
};

class Ownership {
 public:
  // All of the class's uploads together show which groups are teams.
  Ownership(const Roster& roster, System system, const std::vector<Uploader>& uploaders);

  Owners of(const Uploader& uploader) const;
  // Of an entry that several members of a team have uploaded to.
  Owners of(const std::vector<Uploader>& uploaders) const;

  // Canvas's team_2_11_501_bot.c is from the ID 2 or 11. The likeliest reading fits best.
  int fit_of(const Uploader& reading) const;

 private:
  // What a name says by itself.
  struct Naming {
    Owners owners{};
    std::string group{};      // that it is named after
    bool is_unknown = false;  // Canvas's name is neither its student's nor a known group's
  };

  Naming naming_of(const Uploader& uploader) const;
  Naming canvas_naming(const std::string& name, const Uploader& uploader) const;
  Naming moodle_naming(const std::string& name, const Uploader& uploader) const;
  Naming plain_naming(const Uploader& uploader) const;
  Owners ids_within(const std::string& label) const;
  Naming named_after(const std::set<std::string>& groups) const;
  Naming not_on_roster(const std::string& name) const;
  void add_teammates(const Naming& naming, Owners& owners) const;

  std::set<std::string> groups_named(const std::string& name) const;
  std::set<std::string> groups_within(const std::vector<std::string>& words) const;
  const std::set<std::string>& groups_of(const std::string& id) const;
  std::string id_on_roster(const std::string& id) const;

  const Roster& roster_;
  System system_;

  std::map<std::string, std::set<std::string>> bearers_;  // IDs, by each word of their names
  std::map<std::string, std::set<std::string>> members_;  // IDs, by group
  std::map<std::string, std::set<std::string>> groups_by_letters_;
  std::map<std::string, std::set<std::string>> submitters_;  // IDs, by group
  std::set<std::string> usual_words_;                        // of most submissions' names
  std::set<std::string> teams_;
  bool has_teams_ = false;
};

}  // namespace arena::classroom
