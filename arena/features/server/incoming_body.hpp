// A request's body while it arrives. A large one waits on the disk, so that slow uploads hold
// neither memory nor a descriptor.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace arena::server {

class IncomingBody {
 public:
  // The file and its folder are made only if they are needed.
  explicit IncomingBody(std::filesystem::path file) : file_(std::move(file)) {}
  IncomingBody(const IncomingBody&) = delete;
  IncomingBody& operator=(const IncomingBody&) = delete;
  ~IncomingBody();

  // Throws Denial.
  void add(std::string_view piece);
  std::string whole() const;

 private:
  std::filesystem::path file_;
  bool has_file_ = false;
  std::string tail_;  // what follows the file's bytes
};

}  // namespace arena::server
