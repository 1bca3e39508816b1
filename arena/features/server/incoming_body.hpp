// Collects a request's body while it arrives. A large body is written to a file, so that a slow
// upload holds neither memory nor a descriptor.
#pragma once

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

class IncomingBody {
 public:
  // The file and its folder are created only if the body is large.
  explicit IncomingBody(std::filesystem::path file) : file_(std::move(file)) {}
  IncomingBody(const IncomingBody&) = delete;
  IncomingBody& operator=(const IncomingBody&) = delete;
  ~IncomingBody() {
    if (has_file_) unlink(file_.c_str());
  }

  // Throws HttpError if the file cannot be written.
  void add(std::string_view piece) {
    tail_ += piece;
    if (tail_.size() <= max_form_size) return;
    const bool is_first = !std::exchange(has_file_, true);
    if (is_first) mkdir(file_.parent_path().c_str(), 0700);
    const int flags = O_WRONLY | O_CLOEXEC | (is_first ? O_CREAT | O_TRUNC : O_APPEND);
    const Descriptor file(open(file_.c_str(), flags, 0600));
    if (!file || !write_all(file.get(), tail_)) {
      throw HttpError(503, fmt::format("The server cannot store the upload ({}). "
                                       "Tell the organiser, and send it again.",
                                       system_reason()));
    }
    tail_.clear();
  }

  std::string whole() const {
    return has_file_ ? read_file(file_, max_upload_size + mebibyte) + tail_ : tail_;
  }

 private:
  std::filesystem::path file_;
  bool has_file_ = false;
  std::string tail_;  // the bytes that are not in the file yet
};

}  // namespace arena::server
