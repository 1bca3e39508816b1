#include "features/classroom/partners.hpp"

#include <algorithm>

namespace arena::classroom {
namespace {

constexpr std::size_t top_of_a_file = 1000;  // bytes
// A shorter one is more often a version or a constant.
constexpr std::size_t shortest_partners_id = 3;

// The file may be in any encoding.
std::string words_at_the_top(const std::string& bytes) {
  auto top = bytes.substr(0, top_of_a_file);
  std::ranges::replace_if(
      top, [](unsigned char sign) { return sign < ' ' || sign > '~'; }, ' ');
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
                [&](const auto& id) { return is_owner(id) || id.size() < shortest_partners_id; });
  return partners;
}

}  // namespace arena::classroom
