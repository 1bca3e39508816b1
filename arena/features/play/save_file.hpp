// The file of `arena play --save`: lines of text, only ever added to, so a move costs one write.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/descriptor.hpp"
#include "engine/sim/move_sequence.hpp"

namespace arena::play {

class SaveFile {
 public:
  // What is being played, by key.
  using Heading = std::map<std::string, std::string>;

  // Reads and locks the file, if there is one. With an empty path, moves are kept in memory alone.
  // Throws InputError for any other kind of file, which is left as it is.
  explicit SaveFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  // Empty if nothing has been played.
  const Heading& heading() const { return heading_; }
  // Of the heading. Throws InputError if the key is missing.
  const std::string& value_of(const std::string& key) const;
  // Games count from 0.
  const sim::MoveSequence& choices(std::int64_t game) { return games_[game]; }

  // A new file is made at once. Changes to an old one are written with the next move.
  void set_heading(const Heading& heading);
  void add(std::int64_t game, int seat, sim::Move move);

  [[noreturn]] void refuse(const std::string& why) const;
  [[noreturn]] void refuse_as_damaged(const std::string& why) const;

 private:
  bool open_and_lock(int flags);
  void read_line(std::string_view line);
  void write_pending();

  std::filesystem::path path_;
  Descriptor file_;
  std::uint64_t size_ = 0;  // of what stands in the file as it should
  std::string pending_;
  Heading heading_;
  std::map<std::int64_t, sim::MoveSequence> games_;
};

}  // namespace arena::play
