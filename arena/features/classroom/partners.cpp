#include "features/classroom/partners.hpp"

#include <algorithm>

namespace arena::classroom {

std::set<std::string> partners_in(const Submitter& submitter, const Layout& layout,
                                  const Files& bot, const IdIndex& ids,
                                  const std::set<std::string>& owners) {
  constexpr std::size_t bytes_searched_for_partners = 1000;  // at the top of a file
  // A shorter number is more likely a version or a constant than an ID.
  constexpr std::size_t min_partner_id_length = 3;
  const auto is_owner = [&](const std::string& id) { return owners.contains(id); };
  std::set<std::string> partners;
  for (const auto index : submitter.file_indexes) {
    const auto& path = layout.files[index].value().inner_path;
    if (!archives::is_clutter_path(path)) partners.merge(ids.find({path}));
  }
  for (const auto& [path, bytes] : bot) {
    partners.merge(ids.find({path}));
    // Keep only printable ASCII, because the file may be in any encoding.
    auto top = bytes.substr(0, bytes_searched_for_partners);
    std::ranges::replace_if(
        top, [](unsigned char c) { return c < ' ' || c > '~'; }, ' ');
    auto at_the_top = ids.find({top});
    if (std::ranges::any_of(at_the_top, is_owner)) partners.merge(at_the_top);
  }
  std::erase_if(partners,
                [&](auto& id) { return is_owner(id) || id.size() < min_partner_id_length; });
  return partners;
}

}  // namespace arena::classroom
