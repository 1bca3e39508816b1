// The file server.db: the teams, their secrets and uploads, and the organiser's decisions.
// Thread-safe. A change is on the disk when its call returns.
#pragma once

#include <span>

#include "base/file_tree.hpp"
#include "engine/store/setup.hpp"
#include "features/server/database_file.hpp"
#include "features/server/threads.hpp"

namespace arena::server {

// An upload that has passed the check, in the form that a results file stores.
struct AcceptedUpload {
  store::Entrant entrant;
  std::string library;
};

struct CheckResult {
  std::string verdict;
  std::string detail;
  std::string compiler_warnings{};
  std::string record{};  // the record of a test game that the bot failed
  std::optional<AcceptedUpload> accepted{};
};

struct PracticeGame {
  std::string summary;  // these two are JSON, for the team's page
  std::string replay{};
  std::string record{};
};

struct NewTeam {
  std::string name;
  Hash token{};  // the token's hash
};

class ServerDatabase {
 public:
  // Throws InputError.
  explicit ServerDatabase(const std::filesystem::path& path);

  // Returns the current state from memory, without waiting for the disk.
  std::shared_ptr<const ContestState> state() const { return state_.get(); }
  void await_change(const std::shared_ptr<const ContestState>& known,
                    const std::stop_token& stop) const {
    state_.await_change(known, stop);
  }

  // Throws InputError if the database has teams that entered a contest of another game.
  void require_game(const std::string& game) const;
  // Stores the hash of the rules, limits and flags. If it has changed, the uploads in play must be
  // checked again. Returns true if any must.
  bool adopt_terms(const std::string& game, const Hash& terms);
  // Sets the deadline from the configuration, unless that is the same as at the last start: the
  // organiser may have moved the deadline since. Throws InputError if a new deadline has already
  // passed.
  void adopt_deadline(Timestamp configured);

  void add_teams(std::span<const NewTeam> teams);
  void add_admin_token(const Hash& digest);
  // These two revoke the earlier secrets of that team or role.
  void set_team(TeamId team, bool removed, const std::optional<Hash>& token);
  void replace_secrets(Role role, const std::optional<Hash>& digest);

  Upload add_upload(TeamId team, const Files& files);
  // Adds an earlier upload again as the newest. It keeps its verdict, unless that is outdated.
  Upload repeat_upload(TeamId team, const Upload& earlier);
  void store_result(TeamId team, UploadId upload, const CheckResult& result);
  // Gives the verdict `not_checked` to those of the uploads that are still waiting.
  void skip_uploads(TeamId team, std::span<const UploadId> uploads);
  // Puts all uploads with the verdict `not_checked` back into the queue.
  void retry_unchecked_uploads();
  void note_caught_sharing(UploadId upload);

  std::optional<Upload> upload(TeamId team, std::int64_t number) const;
  Files files_of(UploadId upload) const;
  std::string record_of(UploadId upload) const;
  // The entrant in the result has no name and no settings.
  AcceptedUpload accepted(UploadId upload) const;
  // Returns the team's newest upload up to `last` that passed, or 0 if there is none.
  UploadId last_good(TeamId team, UploadId last) const;

  // Deletes the team's oldest practice games, if it then has too many.
  void add_practice_game(TeamId team, const PracticeGame& game);
  std::optional<PracticeGame> practice_game(TeamId team, std::int64_t id) const;

  void set_deadline(std::optional<Timestamp> deadline);
  // Starts the run of the finals with that number. Returns false unless that is the next number.
  // With `keep_entries`, it has the entries and the seed of the latest run, which must exist.
  // Otherwise the current entries are frozen, or those at the deadline if it has passed.
  bool start_run(std::int64_t number, bool keep_entries);
  // Freezes the entries if the deadline has passed and there have been no finals yet.
  void freeze_if_due();
  // Returns the seed of a run. It is drawn only once for the same frozen entries, so that nobody
  // can play again for better luck.
  std::string seed_of(std::int64_t freeze);
  void set_entries(std::int64_t freeze, std::span<const UploadId> uploads);
  void set_revealed(std::int64_t freeze, std::int64_t rounds);
  void set_projects_finals(bool projects_finals);
  void set_allows_play(bool allows_play);

 private:
  // Runs `work` in one transaction, and then reloads the state. Only the teams that `work` lists in
  // `touched` are reloaded.
  void change(const std::function<void(std::vector<TeamId>& touched)>& work);
  template <class... Values>
  void execute(const char* sql, const Values&... values) {
    store::Statement(database_, sql).with(values...).step();
  }
  // Makes a change of one statement, which touches no team.
  template <class... Values>
  void update(const char* sql, const Values&... values) {
    change([&](auto& /*touched*/) { execute(sql, values...); });
  }
  // Returns an upload with the next id and number, which is received now.
  Upload next_upload(TeamId team) const;
  void put_secret(Identity identity, const std::optional<Hash>& digest);
  void freeze_at(Timestamp time, std::vector<TeamId>& touched);
  void add_run(Timestamp time, UploadId last, std::vector<TeamId>& touched);
  // Puts the uploads up to `last` that decide each team's entry back into the queue, if they were
  // checked under other terms.
  void renew_verdicts(UploadId last);
  std::vector<TeamId> all_teams() const;

  mutable std::mutex mutex_;
  store::Database database_;
  SharedValue<ContestState> state_;
};

}  // namespace arena::server
