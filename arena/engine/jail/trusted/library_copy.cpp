#include "engine/jail/trusted/library_copy.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <mutex>

#include "engine/plugin/elf_file.hpp"

namespace arena::trusted {
namespace {

// With more variables than this, loading the bot again is faster than comparing them.
constexpr std::size_t max_compared_size = 256 * kibibyte;

// Searching for a library reads the headers of all libraries, which other jobs may be unloading.
std::mutex libraries;

// Like a conservative garbage collector, this treats every word as a possible pointer. Returns true
// if one points to mapped memory outside all libraries.
bool may_point_to_the_heap(std::string_view variables) {
  const std::scoped_lock lock(libraries);
  for (std::size_t offset = 0; const auto word = plugin::part_at<std::uintptr_t>(variables, offset);
       offset += sizeof *word) {
    unsigned char resident = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto* page = reinterpret_cast<void*>(*word - *word % getpagesize());
    if (page != nullptr && mincore(page, 1, &resident) == 0 &&
        plugin::object_holding(*word).segments.empty()) {
      return true;
    }
  }
  return false;
}

}  // namespace

LibraryCopy& LibraryCopy::load(const plugin::TimeLimits& limits, const arena_random& stream) {
  const std::scoped_lock lock(libraries);
  if (!file_) {
    file_ = library_.separate_file();
    // A debugger opens the library by this path, and "self" would then mean the debugger.
    path_ = std::filesystem::canonical("/proc/self") / "fd" / std::to_string(file_.get());
  }
  // A bot with such imports may replace the streams' buffers, which would make a saved copy
  // invalid.
  if (library_.imports().standard_streams && !library_.imports().stateful_import)
    streams_.emplace();
  clock_source_ = {limits, {.moves = 0}};
  bot_.emplace(path_, plugin::Surroundings(clock_source_, stream));
  if (clock_source_.has_started()) clock_source_.pause();
  if (streams_) streams_->exchange();
  object_ = plugin::object_loaded_from(path_);
  as_loaded_ = variables();
  return *this;
}

// Returns a copy of the bot's variables, or nothing if they are too large. Words keep their
// alignment.
std::optional<std::string> LibraryCopy::variables() const {
  auto pieces = object_.variables();
  // Includes the rest of the page, where a small buffer overrun would stay until the next game.
  for (auto& piece : pieces)
    piece = {piece.data(), piece.size() + plugin::margin_after(piece).size()};
  pieces.push_back(object_.thread_local_variables());
  std::string all;
  for (const auto piece : pieces) {
    if (all.size() + piece.size() > max_compared_size) return std::nullopt;
    all.append((reinterpret_cast<std::uintptr_t>(piece.data()) - all.size()) % sizeof(void*), '\0');
    all.append(piece.begin(), piece.end());
  }
  return all;
}

bool LibraryCopy::is_as_loaded() {
  if (bot_->was_seeded_on_loading() || clock_source_.has_started()) return false;
  if (!as_loaded_ || variables() != as_loaded_) return false;
  if (!allocates_on_loading_) allocates_on_loading_ = may_point_to_the_heap(*as_loaded_);
  return !*allocates_on_loading_;
}

void LibraryCopy::unload() {
  const std::scoped_lock lock(libraries);
  // The bot may have given these streams a buffer in its own memory.
  for (auto* stream : {stdout, stderr}) std::setvbuf(stream, nullptr, _IONBF, 0);
  if (streams_) streams_->exchange();
  bot_.reset();
  if (streams_) streams_->exchange();
  // If the library is still loaded, the loader would return it again for the same file or path. So
  // the next load needs a new file, and this descriptor's number must stay in use.
  if (file_ && !plugin::object_loaded_from(path_).segments.empty()) {
    stuck_.push_back(std::exchange(file_, {}));
  }
}

}  // namespace arena::trusted
