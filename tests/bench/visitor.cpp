#include "bench/visitor.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"

namespace arena::bench {

Visitor::Visitor(int port, std::string token)
    : socket_(Descriptor::checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "make a socket")),
      token_(std::move(token)) {
  const sockaddr_in server{
      AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
  if (connect(socket_.get(), reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0)
    throw_system_error("reach the server");
}

std::string Visitor::upload(const std::string& name, const std::string& bytes) {
  return ask("POST", "api/upload", "multipart/form-data; boundary=cut-here",
             fmt::format("--cut-here\r\nContent-Disposition: form-data; name=\"file\"; "
                         "filename=\"{}\"\r\n\r\n{}\r\n--cut-here--\r\n",
                         name, bytes));
}

std::string Visitor::ask(const char* method, const std::string& path, const char* type,
                         const std::string& body) {
  write_all(
      socket_.get(),
      fmt::format("{} /{} HTTP/1.1\r\nHost: localhost\r\n{}Content-Type: {}\r\nContent-Length: "
                  "{}\r\n\r\n{}",
                  method, path, token_.empty() ? "" : "Authorization: Bearer " + token_ + "\r\n",
                  type, body.size(), body));
  std::string heard;
  std::array<char, 16'384> piece{};
  for (auto size = heard.npos; heard.size() < size;) {
    const auto count = read(socket_.get(), piece.data(), piece.size());
    if (count <= 0) throw MachineError("the server hung up on " + path);
    heard.append(piece.data(), count);
    if (const auto end = heard.find("\r\n\r\n"); end != heard.npos)
      size = end + 4 + std::stoul(text_after(heard, "Content-Length: "));
  }
  if (!heard.starts_with("HTTP/1.1 2")) throw MachineError(path + " was refused: " + heard);
  return heard.substr(heard.find("\r\n\r\n") + 4);
}

std::string text_after(const std::string& answer, const std::string& before) {
  const auto found = answer.find(before);
  if (found == answer.npos) return {};
  const auto start = found + before.size();
  return answer.substr(start, answer.find_first_of("\",}", start) - start);
}

}  // namespace arena::bench
