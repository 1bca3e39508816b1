// The teams, their secrets and uploads, and the organiser's decisions. For any number of threads.
// A change is on the disk when its call returns.
#pragma once

#include <span>

#include "base/file_tree.hpp"
#include "engine/store/setup.hpp"
#include "features/server/background.hpp"
#include "features/server/ledger_file.hpp"

namespace arena::server {

// An upload that has passed, as it would stand in a results file.
struct Admitted {
  store::Entrant entrant;
  std::string library;
};

struct Judgement {
  std::string verdict;
  std::string detail;
  std::string compiler_warnings{};
  std::string record{};  // of a test game that it failed
  std::optional<Admitted> admitted{};
};

struct NewTeam {
  std::string name;
  Hash token{};  // its digest
};

class Ledger {
 public:
  // Throws InputError.
  explicit Ledger(const std::filesystem::path& path);

  // Never waits for the disk.
  std::shared_ptr<const Roll> roll() const { return roll_.get(); }
  void await_change(const std::shared_ptr<const Roll>& known, const std::stop_token& stop) const {
    roll_.await_other(known, stop);
  }

  // Throws InputError if its teams have entered another.
  void require_game(const std::string& game) const;
  // Under other terms than before, the uploads in play wait for the check again. True if any do.
  bool adopt_terms(const std::string& game, const Hash& terms);
  // Unless it is the one that was configured before: the organiser may have moved that since.
  // Throws InputError for a new one that has passed.
  void adopt_deadline(Moment configured);

  void add_teams(std::span<const NewTeam> teams);
  void add_admin_token(const Hash& digest);
  // These two revoke what was there.
  void set_team(TeamId team, bool removed, const std::optional<Hash>& token);
  void replace_secrets(Role role, const std::optional<Hash>& digest);

  Upload add_upload(TeamId team, const Files& files);
  void judge(TeamId team, UploadId upload, const Judgement& judgement);
  // Gives the verdict `not_checked` to those that still wait.
  void skip_uploads(TeamId team, std::span<const UploadId> uploads);
  // All with that verdict wait again.
  void retry_unchecked_uploads();
  void note_caught_sharing(UploadId upload);

  std::optional<Upload> upload(TeamId team, std::int64_t number) const;
  Files files_of(UploadId upload) const;
  std::string record_of(UploadId upload) const;
  // Without its name and settings.
  Admitted admitted(UploadId upload) const;
  // 0 if there is none.
  UploadId last_good(TeamId team, UploadId last) const;

  void set_deadline(std::optional<Moment> deadline);
  // These two start the run of the finals with that number, and return false unless it is the next.
  // The entries are those of this moment, or of the deadline if that has passed.
  bool freeze(std::int64_t number);
  // With the entries and the seed of the latest run, which must exist.
  bool play_again(std::int64_t number);
  // Only the first finals begin by themselves.
  void freeze_if_due();
  // It is drawn once for the same frozen entries, so that nobody can try for other dice.
  std::string seed_of(std::int64_t freeze);
  void set_revealed(std::int64_t freeze, std::int64_t rounds);
  void set_projects_finals(bool projects_finals);

 private:
  // One transaction, after which the roll is read again, with the teams that `work` lists.
  void change(const std::function<void(std::vector<TeamId>& touched)>& work);
  template <class... Values>
  void execute(const char* sql, const Values&... values) {
    store::Statement(database_, sql).with(values...).step();
  }
  void put_secret(Holder holder, const std::optional<Hash>& digest);
  void freeze_at(Moment time, std::vector<TeamId>& touched);
  void add_run(Moment time, UploadId last, std::vector<TeamId>& touched);
  // Of the uploads up to `last`, those that decide a team's entry wait again if their verdicts are
  // of other terms.
  void renew_verdicts(UploadId last);
  std::vector<TeamId> all_teams() const;

  Descriptor claim_;  // before the database, as in store::Results
  mutable std::mutex mutex_;
  store::Database database_;
  Latest<Roll> roll_;
};

}  // namespace arena::server
