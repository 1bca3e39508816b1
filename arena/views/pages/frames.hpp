// Encodes a game's pictures for a page. A frame is written as its changes from the frame before,
// because most figures stay, or only move a little. web/frames.js reads them.
#pragma once

#include <arena/picture.h>

#include <span>
#include <unordered_map>

#include "views/json.hpp"

namespace arena::views {

// A figure's "look" is all of it but its id and its place. Each look is listed once for a page.
class FrameEncoder {
 public:
  // Returns an empty text if nothing has changed.
  std::string changes(std::span<const arena_figure> before, std::span<const arena_figure> now);

  // Returns the Looks of web/types.js.
  const Json::array_t& looks() const { return looks_; }
  // Returns about how many bytes they take in a page.
  std::size_t size() const { return size_; }

 private:
  std::int64_t look_of(const arena_figure& figure);

  std::unordered_map<std::string, std::int64_t> numbers_;
  Json::array_t looks_;
  std::size_t size_ = 0;
};

}  // namespace arena::views
