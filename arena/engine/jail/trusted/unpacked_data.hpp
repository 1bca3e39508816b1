#pragma once

#include "base/temporary_folder.hpp"
#include "engine/plugin/snapshot.hpp"

namespace arena::trusted {

// A bot's data as real files, for playing without a jail. Throws MachineError.
class UnpackedData {
 public:
  explicit UnpackedData(const plugin::Snapshot& bot);

  const std::filesystem::path& path() const { return folder_.path(); }

 private:
  TemporaryFolder folder_{"a bot's data files"};
};

}  // namespace arena::trusted
