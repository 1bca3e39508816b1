#include "engine/jail/handover.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace arena::jail {
namespace {

constexpr std::size_t most_descriptors = 4;

class SocketMessage {
 public:
  explicit SocketMessage(std::span<std::byte> payload) : body_{payload.data(), payload.size()} {
    header_.msg_iov = &body_;
    header_.msg_iovlen = 1;
    header_.msg_control = control_.data();
    header_.msg_controllen = control_.size();
  }

  msghdr* get() { return &header_; }

 private:
  iovec body_;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(most_descriptors * sizeof(int))> control_{};
  msghdr header_{};
};

}  // namespace

bool send_bytes_with_descriptors(int socket, std::span<std::byte> payload,
                                 std::span<const int> descriptors) {
  SocketMessage message(payload);
  cmsghdr* rights = CMSG_FIRSTHDR(message.get());
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
  std::copy(descriptors.begin(), descriptors.end(), reinterpret_cast<int*>(CMSG_DATA(rights)));
  message.get()->msg_controllen = descriptors.empty() ? 0 : CMSG_SPACE(descriptors.size_bytes());
  return TEMP_FAILURE_RETRY(sendmsg(socket, message.get(), MSG_NOSIGNAL)) == std::ssize(payload);
}

bool receive_bytes_with_descriptors(int socket, std::span<std::byte> payload,
                                    std::vector<Descriptor>& descriptors) {
  SocketMessage message(payload);
  if (TEMP_FAILURE_RETRY(recvmsg(socket, message.get(), 0)) != std::ssize(payload)) return false;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(message.get())) {
    const auto* numbers = reinterpret_cast<const int*>(CMSG_DATA(rights));
    const auto count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof(int);
    for (std::size_t index = 0; index < count; ++index) descriptors.emplace_back(numbers[index]);
  }
  return (message.get()->msg_flags & MSG_CTRUNC) == 0;
}

}  // namespace arena::jail
