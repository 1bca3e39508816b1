// A record is a text file that holds one seat's view of one game. Its format is public; see
// docs/reference/testing.md.
#pragma once

#include "engine/contest/limits.hpp"
#include "engine/plugin/assignment.hpp"
#include "engine/sim/transcript.hpp"

namespace arena::store {

constexpr std::string_view record_mark = "arena-record";
constexpr std::array<std::string_view, 2> record_versions = {"1", "2"};
constexpr std::uint64_t max_record_size = 32 * mebibyte;

// A record is a list of words. Lines have no meaning, so that mail may wrap and quote them. A long
// word is cut into pieces, and each piece but the first starts with this mark.
constexpr char continuation_mark = '+';
constexpr std::string_view checksum_word = "checksum";

// Adds a word to the text from which the checksum is computed.
void add_checksum_word(std::string& words, std::string_view word);
// Returns the first 16 hexadecimal digits of a BLAKE2b-256 hash.
std::string short_hash(std::string_view bytes);

struct SeatRecord {
  std::string game;
  std::int64_t rules_version = 0;
  bool shipped = false;
  std::string layout{};  // see layout_of
  std::vector<plugin::Assignment> game_settings{};
  std::vector<plugin::Assignment> bot_settings{};
  contest::Limits limits{};  // without `load_time` and `determinism`
  sim::Transcript transcript{};
  bool is_plain = true;  // see plugin::Rules; it only decides which version is written
};

// In a game with open information, a bot sees the raw bytes of the state. The rules version does
// not cover their layout, so this hash tells different layouts apart. It is empty for other games.
std::string layout_of(const plugin::Rules& rules);

// Returns the text of the file. Throws InputError if it is longer than `max_record_size`.
std::string text_of(const SeatRecord& record);

}  // namespace arena::store
