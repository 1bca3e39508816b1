#include "engine/jail/python/broker.hpp"

#include <fcntl.h>
#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "engine/jail/handover.hpp"

namespace arena::jail::python {
namespace {

bool is_within(std::string_view path, const std::vector<std::string>& folders) {
  return std::ranges::any_of(folders, [&](std::string_view folder) {
    return path.starts_with(folder) || path == folder.substr(0, folder.size() - 1);
  });
}

// The loader also looks at the folders that it searches.
bool is_for_the_loader(FileRequest request, std::string_view path, const struct stat& status) {
  if (path == "/etc/ld.so.cache") return true;
  if (!is_within(path, readable.library_folders)) return false;
  if (S_ISDIR(status.st_mode)) return request == FileRequest::status;
  const auto name = path.substr(path.rfind('/') + 1);
  return name.starts_with("lib") && name.find(".so") != name.npos;
}

// `path` is followed by a NUL. Whatever is not allowed seems not to exist.
Descriptor serve(FileRequest request, std::string_view path, FileReply& reply) {
  const bool is_plain =
      path.find('\0') == path.npos && path.find("/../") == path.npos && !path.ends_with("/..");
  const bool is_module = readable.has_module_path(path);
  auto& status = reply.status;
  // NOLINTBEGIN(bugprone-suspicious-stringview-data-usage)
  if (!is_plain ||
      !(is_module || path == "/etc/ld.so.cache" || is_within(path, readable.library_folders)) ||
      stat(path.data(), &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) ||
      !(is_module || is_for_the_loader(request, path, status))) {
    reply = {ENOENT, {}};
    return {};
  }
  if (request != FileRequest::open) return {};
  Descriptor file(open(path.data(), O_RDONLY | O_CLOEXEC));
  // NOLINTEND(bugprone-suspicious-stringview-data-usage)
  if (!file) reply.error = errno;
  return file;
}

}  // namespace

bool Readable::has_module_path(std::string_view path) const {
  return is_within(path, module_folders);
}

bool answer_file_request(const Descriptor& socket) {
  static std::array<char, PATH_MAX + 1> message;
  static FileReply reply;
  const auto size = recv(socket.get(), message.data(), message.size() - 1, MSG_DONTWAIT);
  // Descriptors that a worker leaves unread would count against a limit of the whole user.
  int unread = 0;
  const bool is_valid = size > 1 && ioctl(socket.get(), SIOCOUTQ, &unread) == 0 && unread == 0;
  if (is_valid) {
    const std::string_view path(&message[1], size - 1);
    const auto file = serve(static_cast<FileRequest>(message[0]), path, reply);
    const std::array descriptors = {file.get()};
    send_bytes_with_descriptors(socket.get(), std::as_writable_bytes(std::span(&reply, 1)),
                                std::span(descriptors).first(file ? 1 : 0));
  }
  // Later workers are forks of this process, and must find nothing here of an earlier one.
  explicit_bzero(message.data(), message.size());
  explicit_bzero(&reply, sizeof reply);
  return is_valid;
}

}  // namespace arena::jail::python
