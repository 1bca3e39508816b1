#include "features/server/incoming_body.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "features/server/http.hpp"
#include "features/server/limits.hpp"

namespace arena::server {

IncomingBody::~IncomingBody() {
  if (has_file_) unlink(file_.c_str());
}

void IncomingBody::add(std::string_view piece) {
  tail_ += piece;
  if (tail_.size() <= max_form_size) return;
  const bool is_first = !std::exchange(has_file_, true);
  if (is_first) mkdir(file_.parent_path().c_str(), 0700);
  const int flags = O_WRONLY | O_CLOEXEC | (is_first ? O_CREAT | O_TRUNC : O_APPEND);
  const Descriptor file(open(file_.c_str(), flags, 0600));
  if (!file || !write_all(file.get(), tail_)) {
    throw HttpError(503, fmt::format("The server cannot store the upload ({}). Tell the organiser, "
                                     "and send it again.",
                                     system_reason()));
  }
  tail_.clear();
}

std::string IncomingBody::whole() const {
  return has_file_ ? read_file(file_, max_library_size) + tail_ : tail_;
}

}  // namespace arena::server
