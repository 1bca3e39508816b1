// Collects a request's body while it arrives. A large body is written to a file, so that a slow
// upload holds neither memory nor a descriptor.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace arena::server {

class IncomingBody {
 public:
  // The file and its folder are created only if the body is large.
  explicit IncomingBody(std::filesystem::path file) : file_(std::move(file)) {}
  IncomingBody(const IncomingBody&) = delete;
  IncomingBody& operator=(const IncomingBody&) = delete;
  ~IncomingBody();

  // Throws HttpError if the file cannot be written.
  void add(std::string_view piece);
  std::string whole() const;

 private:
  std::filesystem::path file_;
  bool has_file_ = false;
  std::string tail_;  // the bytes that are not in the file yet
};

}  // namespace arena::server
