#include "engine/plugin/data_files.hpp"

#include <algorithm>
#include <map>

#include "base/words.hpp"
#include "engine/plugin/elf_file.hpp"

namespace arena::plugin {
namespace {

// After the library come the files' bytes, then a list with each one's size and path, and then
// this.
struct Trailer {
  std::uint64_t list_size = 0;
  std::uint64_t mark = 0x3154'4144'414E'5241;  // "ARNADAT1"
};

void append_plain(std::string& bytes, const auto& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

bool is_plain_path(const std::string& path) {
  return path.size() <= max_data_path_size &&
         std::ranges::none_of(split(path, '/'), [](auto& part) {
           return part.empty() || part == "." || part == "..";
         });
}

}  // namespace

void append_data(std::string& library, const Files& data) {
  if (data.empty()) return;
  std::string list;
  for (const auto& [path, bytes] : data) {
    library += bytes;
    append_plain(list, std::uint64_t{bytes.size()});
    list.append(path) += '\0';
  }
  library += list;
  append_plain(library, Trailer{list.size()});
}

DataIndex::DataIndex(std::string_view file)
    : DataIndex(file.size(), [&](std::uint64_t offset, std::uint64_t size) {
        return std::string(file.substr(offset, size));
      }) {}

DataIndex::DataIndex(std::uint64_t file_size, const Read& read) : library_size_(file_size) {
  if (file_size < sizeof(Trailer)) return;
  auto end = file_size - sizeof(Trailer);
  const auto trailer = part_at<Trailer>(read(end, sizeof(Trailer)), 0);
  if (!trailer || trailer->mark != Trailer().mark ||
      trailer->list_size > std::min(end, max_data_files * (max_data_path_size + 9))) {
    return;
  }
  end -= trailer->list_size;
  const auto list = read(end, trailer->list_size);
  std::map<std::string, Item> found = {{"", items_.front()}};
  std::uint64_t total = 0;
  for (std::size_t at = 0, count = 1; at < list.size(); ++count) {
    const auto size = part_at<std::uint64_t>(list, at);
    const auto path_end = list.find('\0', at + sizeof *size);
    if (!size || path_end == list.npos || *size > std::min(end, max_data_size) - total) return;
    const auto path = list.substr(at + sizeof *size, path_end - at - sizeof *size);
    if (count > max_data_files || path.empty() || !is_plain_path(path)) return;
    if (!found.try_emplace(path, Item{path, false, total, *size}).second) return;
    for (auto slash = path.find('/'); slash != path.npos; slash = path.find('/', slash + 1)) {
      const auto folder = path.substr(0, slash);
      if (!found.try_emplace(folder, Item{folder, true}).first->second.is_folder) return;
    }
    if (found.size() > 8 * max_data_files) return;
    total += *size;
    at = path_end + 1;
  }
  library_size_ = end - total;
  items_.clear();
  for (auto& [path, item] : found) {
    item.offset += library_size_;
    items_.push_back(std::move(item));
  }
}

const DataIndex::Item* DataIndex::find(std::string_view path, std::string_view from) const {
  if (path.empty() || path.size() > 4 * max_data_path_size) return nullptr;
  std::string slashed(path);
  std::ranges::replace(slashed, '\\', '/');
  auto wanted =
      (std::filesystem::path(bot_folder) / from / slashed / "").lexically_normal().string();
  if (!wanted.starts_with(std::string(bot_folder) + '/')) return nullptr;
  wanted.pop_back();
  wanted.erase(0, bot_folder.size() + 1);
  const auto exact = std::ranges::lower_bound(items_, wanted, {}, &Item::path);
  if (exact != items_.end() && exact->path == wanted) return &*exact;
  wanted = lower_case(wanted);
  std::vector<const Item*> further_down;
  for (const auto& item : items_) {
    const auto lower = lower_case(item.path);
    if (lower == wanted) return &item;
    if (lower.ends_with('/' + wanted)) further_down.push_back(&item);
  }
  return further_down.size() == 1 ? further_down.front() : nullptr;
}

}  // namespace arena::plugin
