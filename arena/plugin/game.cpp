#include "plugin/game.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/words.hpp"
#include "plugin/verdict.hpp"

namespace arena::plugin {
namespace {

// The loader knows a library by its path, and may keep one that was closed. Descriptor numbers come
// round again, so each load spells the path in a way of its own.
std::string path_never_loaded_before(const Descriptor& file) {
  static std::atomic<unsigned> loads = 0;
  std::string path = "/proc";
  for (unsigned bits = ++loads; bits != 0; bits >>= 1) path += (bits & 1) != 0 ? "/." : "//.";
  return path + "/self/fd/" + std::to_string(file.get());
}

void require(bool met, const std::string& lack) {
  if (!met) throw Refusal(Verdict::incompatible, "It has " + lack + ". See <arena/game.h>.");
}

}  // namespace

Game::Game(Snapshot snapshot)
    : snapshot_(std::move(snapshot)),
      library_(path_never_loaded_before(snapshot_.file())),
      table_(library_.game_table()),
      name_(copy_text(table_.name)),
      parameters_(copy_parameters(table_.parameters, table_.parameter_count)) {
  const auto odd_letter =
      lower_case(name_).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_");
  require(!name_.empty() && odd_letter == std::string::npos, "no name of letters, digits, - and _");
  require(table_.ranking <= ARENA_RANK_BY_PAYOFF, "an unknown ranking");
  require(table_.measure != nullptr, "no measure function");
  require(table_.start != nullptr, "no start function");
  require(table_.to_act != nullptr, "no to_act function");
  require(table_.legal_moves != nullptr, "no legal_moves function");
  require(table_.apply != nullptr, "no apply function");
  require(table_.scores != nullptr, "no scores function");
  require(table_.forfeit != nullptr, "no forfeit function");
}

arena_person Game::person() const {
  arena_person known{};
  const auto* given = static_cast<const arena_person*>(
      table_.extension != nullptr ? table_.extension(ARENA_PERSON_EXTENSION) : nullptr);
  if (given != nullptr)
    std::memcpy(&known, given, std::min<std::size_t>(given->size, sizeof known));
  return known;
}

}  // namespace arena::plugin
