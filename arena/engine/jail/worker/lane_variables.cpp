#include "engine/jail/worker/lane_variables.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "engine/jail/worker/failure_report.hpp"
#include "engine/plugin/standard_streams.hpp"

namespace arena::jail {
namespace {

constexpr std::size_t max_pieces = 64;

LaneVariables* instance = nullptr;

std::uintptr_t address_of(const char* byte) { return reinterpret_cast<std::uintptr_t>(byte); }

// Returns the whole pages that contain these bytes.
std::span<char> pages_of(std::span<char> bytes) {
  const std::size_t page = getpagesize();
  const auto lead = address_of(bytes.data()) % page;
  return {bytes.data() - lead, (lead + bytes.size() + page - 1) / page * page};
}

void protect(std::span<char> pages, int access) {
  if (mprotect(pages.data(), pages.size(), access) != 0) abandon_sharing();
}

}  // namespace

LaneVariables::LaneVariables(const plugin::LoadedObject& bot, std::span<char> load_heap,
                             bool uses_streams, std::size_t max_size)
    : max_size_(max_size), watched_(bot.variables()) {
  pieces_.reserve(max_pieces);
  as_loaded_.reserve(max_size);
  if (!load_heap.empty()) watched_.push_back(load_heap);
  for (const auto variables : watched_) {
    const auto margin = plugin::margin_after(variables);
    margins_.push_back({margin, std::string(margin)});
  }
  // These share their pages with the arena's own variables, so they cannot be made read-only.
  if (const auto own = bot.thread_local_variables(); !own.empty()) start_swapping(own);
  if (uses_streams) {
    for (const auto stream : plugin::standard_streams()) {
      max_size_ += stream.size();  // a copy of the library would not spare this
      as_loaded_.reserve(max_size_);
      start_swapping(stream);
    }
  }
  instance = this;
  for (const auto variables : watched_) protect(pages_of(variables), PROT_READ);
}

bool LaneVariables::allow_write(std::uintptr_t address) {
  if (instance == nullptr) return false;
  for (const auto variables : instance->watched_) {
    const auto pages = pages_of(variables);
    const auto offset = address - address_of(pages.data());
    if (offset >= pages.size()) continue;
    const auto page = pages_of(pages.subspan(offset, 1));
    char* const end = std::min(variables.data() + variables.size(), page.data() + page.size());
    // If a page faults a second time, the bot is executing it and not writing to it. The fault then
    // repeats until `max_pieces` is reached, which ends the worker.
    instance->start_swapping({std::max(variables.data(), page.data()), end});
    protect(page, PROT_READ | PROT_WRITE);
    return true;
  }
  return false;
}

void LaneVariables::start_swapping(std::span<char> piece) {
  if (size_ + piece.size() > max_size_ || pieces_.size() == max_pieces)
    abandon_sharing(too_much_to_swap);
  pieces_.push_back(piece);
  as_loaded_.insert(as_loaded_.end(), piece.begin(), piece.end());
  size_ += piece.size();
}

void LaneVariables::swap_to(std::uint32_t lane) {
  if (lane == current_lane) return;
  if (copies_.size() <= std::max(lane, current_lane))
    copies_.resize(std::max(lane, current_lane) + 1);
  auto& leaving = copies_[current_lane];
  const auto& coming = copies_[lane];
  if (leaving.size() < size_) leaving = std::vector<char>(size_);
  std::size_t offset = 0;
  for (const auto piece : pieces_) {
    std::memcpy(&leaving[offset], piece.data(), piece.size());
    std::memcpy(piece.data(), &(offset < coming.size() ? coming : as_loaded_)[offset],
                piece.size());
    offset += piece.size();
  }
}

void LaneVariables::check_bounds() const {
  if (!is_swapping()) return;
  for (const auto& margin : margins_) {
    if (margin.now != margin.as_loaded) abandon_sharing();
  }
}

}  // namespace arena::jail
