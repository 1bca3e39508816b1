#include "features/report/page_file.hpp"

#include "base/outputs.hpp"

namespace arena::report {
namespace {

Output page_output(const std::filesystem::path& file) {
  return {.path = file, .has_its_form = [](std::string_view bytes) {
            return bytes.starts_with(views::page_mark);
          }};
}

}  // namespace

void check_place_for_page(const std::filesystem::path& file) {
  OutputWriter("report").require_free(page_output(file));
}

WrittenPage write_page(const std::filesystem::path& file, const views::Page& page) {
  OutputWriter writer("report");
  writer.write(page_output(file), page.html);
  return {file, page.html.size(), page.contents, writer.warnings()};
}

}  // namespace arena::report
