#include "engine/jail/trusted/own_copy.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <mutex>

#include "engine/plugin/elf_parts.hpp"

namespace arena::trusted {
namespace {

// Past this, loading a bot again costs less than looking whether it has changed.
constexpr std::size_t most_compared = 256 * kibibyte;

// Looking for a library reads the headers of the others, which their own jobs may be unloading.
std::mutex libraries;

// As a garbage collector would: any word that leads to memory outside of all libraries.
bool may_point_to_the_heap(std::string_view variables) {
  const std::scoped_lock lock(libraries);
  for (std::size_t offset = 0; const auto word = plugin::part_at<std::uintptr_t>(variables, offset);
       offset += sizeof *word) {
    unsigned char resident = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto* page = reinterpret_cast<void*>(*word - *word % getpagesize());
    if (page != nullptr && mincore(page, 1, &resident) == 0 && !plugin::is_in_a_library(*word)) {
      return true;
    }
  }
  return false;
}

}  // namespace

OwnCopy& OwnCopy::load() {
  const std::scoped_lock lock(libraries);
  if (!file_) {
    file_ = library_.separate_file();
    // A debugger looks for the library under this name, and would take "self" for itself.
    path_ = std::filesystem::canonical("/proc/self") / "fd" / std::to_string(file_.get());
  }
  // The others may replace the streams' buffers, after which no copy is good.
  if (library_.imports().standard_streams && !library_.imports().with_state) streams_.emplace();
  bot_.emplace(path_);
  if (streams_) streams_->exchange();
  object_ = plugin::object_loaded_from(path_);
  as_loaded_ = variables();
  return *this;
}

// None if they are too many. Words keep their alignment.
std::optional<std::string> OwnCopy::variables() const {
  auto pieces = object_.variables();
  // A small overrun lands in the rest of the page, and would stay for the next game.
  for (auto& piece : pieces)
    piece = {piece.data(), piece.size() + plugin::margin_after(piece).size()};
  pieces.push_back(object_.thread_local_variables());
  std::string all;
  for (const auto piece : pieces) {
    if (all.size() + piece.size() > most_compared) return std::nullopt;
    all.append((reinterpret_cast<std::uintptr_t>(piece.data()) - all.size()) % sizeof(void*), '\0');
    all.append(piece.begin(), piece.end());
  }
  return all;
}

bool OwnCopy::is_as_loaded() {
  if (!as_loaded_ || variables() != as_loaded_) return false;
  if (!allocates_on_loading_) allocates_on_loading_ = may_point_to_the_heap(*as_loaded_);
  return !*allocates_on_loading_;
}

void OwnCopy::unload() {
  const std::scoped_lock lock(libraries);
  // The bot may have given them a buffer of its own.
  for (auto* stream : {stdout, stderr}) std::setvbuf(stream, nullptr, _IONBF, 0);
  if (streams_) streams_->exchange();
  bot_.reset();
  if (streams_) streams_->exchange();
  // The loader would hand out the used one again, by its file or by its name.
  if (file_ && !plugin::object_loaded_from(path_).segments.empty()) {
    stuck_.push_back(std::exchange(file_, {}));
  }
}

}  // namespace arena::trusted
