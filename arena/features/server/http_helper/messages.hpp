// What `arena submit` and arena-http send to each other. For each request, the helper gets one
// message with "url", "token" and perhaps "no_proxy", and one with the files to upload. It replies
// with "status" and "body".
#pragma once

#include <map>

#include "base/descriptor.hpp"

namespace arena::server {

using HelperMessage = std::map<std::string, std::string>;

// Each text follows its size, and an empty key ends the message. Both functions return false if the
// other process has ended.
inline bool send_message(int socket, const HelperMessage& message) {
  const auto send = [&](std::string_view text) {
    const std::size_t size = text.size();
    return write_all(socket, {reinterpret_cast<const char*>(&size), sizeof size}) &&
           write_all(socket, text);
  };
  for (const auto& [key, value] : message) {
    if (!send(key) || !send(value)) return false;
  }
  return send("");
}

inline bool receive_message(int socket, HelperMessage& message) {
  const auto receive = [&](std::string& text) {
    std::size_t size = 0;
    if (!read_all(socket, reinterpret_cast<char*>(&size), sizeof size)) return false;
    text.resize(size);
    return read_all(socket, text.data(), size);
  };
  message.clear();
  for (std::string key; receive(key);) {
    if (key.empty()) return true;
    if (!receive(message[key])) break;
  }
  return false;
}

}  // namespace arena::server
