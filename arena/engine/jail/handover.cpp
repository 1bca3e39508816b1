#include "engine/jail/handover.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace arena::jail {
namespace {

constexpr std::size_t max_descriptors = 5;

struct SocketMessage {
  iovec body;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(max_descriptors * sizeof(int))> control{};
  msghdr header{nullptr, 0, &body, 1, control.data(), control.size(), 0};
};

}  // namespace

bool send_bytes_with_descriptors(int socket, std::span<std::byte> payload,
                                 std::span<const int> descriptors) {
  SocketMessage message{{payload.data(), payload.size()}};
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
  std::copy(descriptors.begin(), descriptors.end(), reinterpret_cast<int*>(CMSG_DATA(rights)));
  message.header.msg_controllen = descriptors.empty() ? 0 : CMSG_SPACE(descriptors.size_bytes());
  return TEMP_FAILURE_RETRY(sendmsg(socket, &message.header, MSG_NOSIGNAL)) == std::ssize(payload);
}

bool receive_bytes_with_descriptors(int socket, std::span<std::byte> payload,
                                    std::vector<Descriptor>& descriptors) {
  SocketMessage message{{payload.data(), payload.size()}};
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &message.header, 0)) != std::ssize(payload)) return false;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&message.header)) {
    const auto* numbers = reinterpret_cast<const int*>(CMSG_DATA(rights));
    const auto count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof(int);
    for (std::size_t index = 0; index < count; ++index) descriptors.emplace_back(numbers[index]);
  }
  return (message.header.msg_flags & MSG_CTRUNC) == 0;
}

}  // namespace arena::jail
