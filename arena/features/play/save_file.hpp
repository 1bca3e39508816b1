// The text file of `arena play --save`. Lines are only appended, so a move costs one write.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/write_lock.hpp"
#include "engine/sim/move_sequence.hpp"

namespace arena::play {

// A bot's timeout in a game that the other seats played on. Unlike other faults, it may not happen
// again when the game is continued.
struct SavedTimeout {
  int seat = 0;
  std::int64_t reply = 0;  // the number of the bot's reply in which it failed, from 1
};

class SaveFile {
 public:
  // The keys and values that say what is being played.
  using Header = std::map<std::string, std::string>;

  // Reads and locks the file, if there is one. With an empty path, moves are kept only in memory.
  // Throws InputError for any other kind of file, which is left as it is.
  explicit SaveFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  // It is empty if nothing has been played.
  const Header& header() const { return header_; }
  // Returns a value of the header. Throws InputError if the key is missing.
  const std::string& value_of(const std::string& key) const;
  // Games count from 0.
  const sim::MoveSequence& choices(std::int64_t game, const plugin::Rules& rules);
  // Returns what a bot's clock showed in its saved moves.
  const std::string& readings(std::int64_t game, int seat) { return readings_[{game, seat}]; }
  std::optional<SavedTimeout> timeout(std::int64_t game, int seat) const;
  bool has_readings() const { return has_readings_; }

  // A new file is made at once. Changes to an old one are written with the next move.
  void set_header(const Header& header);
  // `readings` are those that came with the move. They follow the earlier ones.
  void add(std::int64_t game, int seat, const sim::Choice& choice, std::string_view readings = {});
  void add_timeout(std::int64_t game, const SavedTimeout& timeout);

  [[noreturn]] void refuse(const std::string& why) const;
  [[noreturn]] void refuse_as_damaged(const std::string& why) const;

 private:
  bool open_and_lock(int flags);
  void read_line(std::string_view line);
  void read_move(const std::vector<std::string>& words);
  void write_pending();

  std::filesystem::path path_;
  std::unique_ptr<WriteLock> lock_;
  std::uint64_t size_ = 0;  // the bytes at the start of the file that stay as they are
  std::string pending_;
  Header header_;
  std::map<std::int64_t, sim::MoveSequence> games_;
  // These two are by game and seat.
  std::map<std::pair<std::int64_t, int>, std::string> readings_;
  std::map<std::pair<std::int64_t, int>, SavedTimeout> timeouts_;
  bool has_readings_ = false;
};

}  // namespace arena::play
