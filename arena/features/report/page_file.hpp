#pragma once

#include <filesystem>

#include "views/pages/page.hpp"

namespace arena::report {

struct WrittenPage {
  std::filesystem::path file;
  std::size_t size = 0;
  views::PageContents contents;
  std::vector<std::string> warnings{};
};

// Throws InputError if a file is in the way.
void check_place_for_page(const std::filesystem::path& file);

// Throws InputError.
WrittenPage write_page(const std::filesystem::path& file, const views::Page& page);

}  // namespace arena::report
