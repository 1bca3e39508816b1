#include "engine/jail/trusted/unpacked_data.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace arena::trusted {

UnpackedData::UnpackedData(const plugin::Snapshot& bot) {
  const auto bytes = bot.bytes();
  for (const auto& item : std::span(bot.data().items()).subspan(1)) {
    const auto target = path() / item.path;
    if (item.is_folder) {
      if (mkdir(target.c_str(), 0700) != 0) folder_.throw_write_error();
      continue;
    }
    const Descriptor file(open(target.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!file || !write_all(file.get(), std::string_view(bytes).substr(item.offset, item.size)))
      folder_.throw_write_error();
  }
}

}  // namespace arena::trusted
