// What may be seen of the ladder or the finals at one moment, made ready so that no request for it
// waits for the disk.
#pragma once

#include <shared_mutex>

#include "engine/store/summary.hpp"
#include "features/server/http.hpp"

namespace arena::server {

// The games of a pair that are shown. Its arrays are by the pair's members.
struct Meeting {
  bool has_moves = false;
  std::vector<contest::Match> matches;
  contest::MeetingTally tally;
  contest::ByMember<std::optional<store::Finding>> first_forfeits{};

  // Of a game with this number, or one past the last.
  std::uint32_t index_of(std::uint32_t number) const;
  std::optional<std::uint32_t> number_of(std::int64_t index) const;
};

struct Showing {
  std::filesystem::path file;  // empty until there is something to show
  std::shared_ptr<const plugin::Rules> rules;
  store::Summary summary;
  std::map<contest::Pair, Meeting> meetings;
  std::string revision;  // it changes with all the rest
  Bytes board;           // for the pages
  Bytes standings;       // for scripts
};

// Of the matches that are `shown`, or of all. The `spotlit` ones are offered to the projector.
Showing showing_of(const store::Results& results, std::shared_ptr<const plugin::Rules> rules,
                   const store::MatchFilter& shown = {}, const store::MatchFilter& spotlit = {});

// Reads one of the server's own results files while it is being written.
class Follower {
 public:
  explicit Follower(const std::filesystem::path& file)
      : lock_(closing(file)), results_(file, store::Results::Access::follow) {}

  const store::Results& results() const { return results_; }

  // A writer that closes while nobody follows leaves one whole file, which can be copied.
  static void close_alone(std::unique_ptr<store::Results>& writer) {
    const std::scoped_lock lock(closing(writer->path()));
    writer.reset();
  }

 private:
  static std::shared_mutex& closing(const std::filesystem::path& file);

  std::shared_lock<std::shared_mutex> lock_;
  store::Results results_;
};

}  // namespace arena::server
