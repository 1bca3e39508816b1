#include "engine/jail/worker/host_connection.hpp"

#include <unistd.h>

#include <cerrno>

#include "base/descriptor.hpp"
#include "engine/jail/worker/descriptors.hpp"

namespace arena::jail {

WireReader HostConnection::receive() {
  std::copy(buffer_.data() + taken_, buffer_.data() + filled_, buffer_.data());
  filled_ -= taken_;
  fill(sizeof(FrameHeader));
  const auto header = WireReader(buffer_).get<FrameHeader>();
  taken_ = sizeof header + header.size;
  fill(taken_);
  return WireReader({buffer_.data() + sizeof header, header.size});
}

void HostConnection::send(Frame frame) {
  if (!write_all(to_host, reply_.framed(frame))) _exit(0);
  reply_.clear();
}

void HostConnection::fill(std::size_t needed) {
  if (buffer_.size() < needed) buffer_.resize(needed);
  while (filled_ < needed) {
    const ssize_t got =
        TEMP_FAILURE_RETRY(read(from_host, buffer_.data() + filled_, buffer_.size() - filled_));
    if (got <= 0) _exit(0);
    filled_ += got;
  }
}

void send_remark(Frame kind, std::string_view payload) {
  // A signal may come between the two writes.
  static volatile bool is_sending = false;
  if (is_sending) return;
  is_sending = true;
  const FrameHeader header{kind, static_cast<std::uint32_t>(payload.size())};
  write_all(to_host, {reinterpret_cast<const char*>(&header), sizeof header});
  write_all(to_host, payload);
  is_sending = false;
}

}  // namespace arena::jail
