#include "features/classroom/partners.hpp"

#include <algorithm>

namespace arena::classroom {
namespace {

constexpr std::size_t bytes_searched = 1000;  // at the top of a file
// A shorter number is more likely a version or a constant than an ID.
constexpr std::size_t shortest_partner_id = 3;

// Keeps only printable ASCII, because the file may be in any encoding.
std::string words_at_the_top(const std::string& bytes) {
  auto top = bytes.substr(0, bytes_searched);
  std::ranges::replace_if(
      top, [](unsigned char character) { return character < ' ' || character > '~'; }, ' ');
  return top;
}

}  // namespace

std::set<std::string> partners_in(const std::vector<std::string>& paths, const Files& bot,
                                  const std::set<std::string>& owners, const IdIndex& ids) {
  const auto is_owner = [&](const std::string& id) { return owners.contains(id); };
  std::set<std::string> partners;
  for (const auto& path : paths) partners.merge(ids.find({path}));
  for (const auto& [path, bytes] : bot) {
    partners.merge(ids.find({path}));
    auto at_the_top = ids.find({words_at_the_top(bytes)});
    if (std::ranges::any_of(at_the_top, is_owner)) partners.merge(at_the_top);
  }
  std::erase_if(partners,
                [&](const auto& id) { return is_owner(id) || id.size() < shortest_partner_id; });
  return partners;
}

}  // namespace arena::classroom
