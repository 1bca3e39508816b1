// arena-http: sends the requests of `arena submit` with libcurl.
#include <curl/curl.h>
#include <sys/prctl.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <memory>

#include "base/quantity.hpp"
#include "engine/jail/clean_process.hpp"
#include "features/server/http_helper/messages.hpp"

namespace arena::server {
namespace {

constexpr std::size_t max_reply_size = 16 * mebibyte;

std::size_t append_to_body(char* bytes, std::size_t /*one*/, std::size_t size, void* text) {
  auto& body = *static_cast<std::string*>(text);
  if (body.size() + size > max_reply_size) return 0;
  body.append(bytes, size);
  return size;
}

HelperMessage perform(CURL* curl, const HelperMessage& request, const HelperMessage& files) {
  std::string body;
  std::array<char, CURL_ERROR_SIZE> reason{};
  curl_easy_setopt(curl, CURLOPT_URL, request.at("url").c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request.at("token").c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_to_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, reason.data());
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 15L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
  if (request.contains("no_proxy"))
    curl_easy_setopt(curl, CURLOPT_NOPROXY, request.at("no_proxy").c_str());
  // The program curl reads this variable, but the library does not.
  if (const auto* bundle = std::getenv("CURL_CA_BUNDLE"))
    curl_easy_setopt(curl, CURLOPT_CAINFO, bundle);
  const std::unique_ptr<curl_mime, decltype(&curl_mime_free)> form(curl_mime_init(curl),
                                                                   curl_mime_free);
  for (const auto& [name, bytes] : files) {
    auto* part = curl_mime_addpart(form.get());
    curl_mime_name(part, "file");
    curl_mime_filename(part, name.c_str());
    curl_mime_data(part, bytes.data(), bytes.size());
  }
  if (!files.empty()) curl_easy_setopt(curl, CURLOPT_MIMEPOST, form.get());
  long status = 0;
  if (const auto result = curl_easy_perform(curl); result == CURLE_OK) {
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  } else {
    body = reason[0] != '\0' ? reason.data() : curl_easy_strerror(result);
  }
  curl_easy_reset(curl);  // it points to local variables; the connection stays open
  return {{"status", std::to_string(status)}, {"body", body}};
}

}  // namespace
}  // namespace arena::server

int main() {
  using namespace arena::server;
  using arena::jail::host_socket;
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // Ctrl-C reaches only `arena`, but must stop an upload
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  HelperMessage request;
  HelperMessage files;
  while (curl && receive_message(host_socket, request) && receive_message(host_socket, files))
    send_message(host_socket, perform(curl.get(), request, files));
}
