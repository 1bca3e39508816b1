// libcurl is loaded when it is needed. Linked, it would bring thirty libraries into the start of
// every command; and the machine's own knows where the machine keeps its certificates.
#include "features/server/web_client.hpp"

#include <curl/curl.h>
#include <dlfcn.h>

#include <array>

#include "base/error.hpp"
#include "base/quantity.hpp"

namespace arena::server {
namespace {

constexpr std::size_t largest_answer = 16 * mebibyte;

void* load_curl() {
  for (const auto* name : {"libcurl.so.4", "libcurl-gnutls.so.4"}) {
    if (auto* library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return library;
  }
  throw MachineError(
      "this takes libcurl, which is not installed. Install curl, or upload in the browser.");
}

template <class Function>
Function* curl_function(const char* name) {
  static void* const library = load_curl();
  if (auto* found = dlsym(library, name)) return reinterpret_cast<Function*>(found);
  throw MachineError("this takes libcurl 7.61 or later. Update curl, or upload in the browser.");
}

#define ARENA_CURL(name) curl_function<decltype(curl_##name)>("curl_" #name)

std::size_t keep_answer(char* bytes, std::size_t /*one*/, std::size_t size, void* kept) {
  auto& body = *static_cast<std::string*>(kept);
  if (body.size() + size > largest_answer) return 0;
  body.append(bytes, size);
  return size;
}

}  // namespace

struct WebClient::Curl {
  template <class Value>
  void set(CURLoption option, Value value) {
    ARENA_CURL(easy_setopt)(handle.get(), option, value);
  }

  std::unique_ptr<CURL, void (*)(CURL*)> handle{ARENA_CURL(easy_init)(), ARENA_CURL(easy_cleanup)};
};

WebClient::WebClient(Url server, std::string token)
    : server_(std::move(server)), token_(std::move(token)), curl_(std::make_unique<Curl>()) {
  if (!curl_->handle) throw MachineError("libcurl does not start. Upload in the browser.");
}

WebClient::~WebClient() = default;

Answer WebClient::ask(const std::string& path, const Files* files) {
  auto* handle = curl_->handle.get();
  ARENA_CURL(easy_reset)(handle);
  Answer answer;
  std::array<char, CURL_ERROR_SIZE> reason{};
  curl_->set(CURLOPT_URL, (server_.text() + path).c_str());
  curl_->set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  curl_->set(CURLOPT_XOAUTH2_BEARER, token_.c_str());
  curl_->set(CURLOPT_WRITEFUNCTION, keep_answer);
  curl_->set(CURLOPT_WRITEDATA, &answer.body);
  curl_->set(CURLOPT_ERRORBUFFER, reason.data());
  curl_->set(CURLOPT_CONNECTTIMEOUT, 15L);
  curl_->set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_->set(CURLOPT_LOW_SPEED_TIME, 60L);
  if (is_loopback(host_of(server_.authority))) curl_->set(CURLOPT_NOPROXY, "*");
  // The program curl reads this; the library does not.
  if (const auto* trusted = std::getenv("CURL_CA_BUNDLE")) curl_->set(CURLOPT_CAINFO, trusted);
  const std::unique_ptr<curl_mime, void (*)(curl_mime*)> form(ARENA_CURL(mime_init)(handle),
                                                              ARENA_CURL(mime_free));
  if (files != nullptr) {
    for (const auto& [name, bytes] : *files) {
      auto* part = ARENA_CURL(mime_addpart)(form.get());
      ARENA_CURL(mime_name)(part, "file");
      ARENA_CURL(mime_filename)(part, name.c_str());
      ARENA_CURL(mime_data)(part, bytes.data(), bytes.size());
    }
    curl_->set(CURLOPT_MIMEPOST, form.get());
  }
  const auto outcome = ARENA_CURL(easy_perform)(handle);
  if (outcome == CURLE_OK) {
    ARENA_CURL(easy_getinfo)(handle, CURLINFO_RESPONSE_CODE, &answer.status);
  } else {
    answer.body = reason[0] != '\0' ? reason.data() : ARENA_CURL(easy_strerror)(outcome);
  }
  ARENA_CURL(easy_reset)(handle);  // it points at what is about to go
  return answer;
}

#undef ARENA_CURL

}  // namespace arena::server
