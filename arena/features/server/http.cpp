#include "features/server/http.hpp"

#include <fmt/format.h>

namespace arena::server {
namespace {

constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

std::string value_in(const std::map<std::string, std::string>& values, const std::string& name) {
  const auto found = values.find(name);
  return found != values.end() ? found->second : "";
}

std::string html_of(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool is_special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    html += is_special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return html;
}

}  // namespace

std::string Request::header(const std::string& name) const { return value_in(headers, name); }

std::string Request::parameter(const std::string& name) const { return value_in(query, name); }

std::string json_line(const Json& json) {
  return views::json_text(json, views::JsonStyle::compact) + "\n";
}

Response json_response(const Json& json, int status) {
  return {status, "application/json", shared(json_line(json))};
}

Response error_response(const HttpError& error) {
  auto response = json_response(Json{{"error", error.what()}}, error.status());
  if (error.status() == 401) response.headers["WWW-Authenticate"] = "Bearer";
  if (error.status() == 429 || error.status() == 503) response.headers["Retry-After"] = "5";
  return response;
}

Response error_page(const HttpError& error, const std::string& home) {
  constexpr const char* page = R"(<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>arena</title>
<link rel="icon" href="{0}assets/site_icon.svg">
<link rel="stylesheet" href="{0}assets/base.css">
<link rel="stylesheet" href="{0}assets/site.css">
<main class="column stack site">
<h1>This page cannot be shown</h1>
<p>{1}</p>
<p><a href="{0}">Go to the front page</a></p>
</main>
)";
  return {error.status(), "text/html; charset=utf-8",
          shared(fmt::format(page, html_of(home), html_of(error.what())))};
}

Response download(const std::string& name, Bytes bytes) {
  return {200,
          "application/octet-stream",
          std::move(bytes),
          {{"Content-Disposition", fmt::format(R"(attachment; filename="{}")", name)}}};
}

std::map<std::string, std::string> headers_of(const Response& response) {
  auto headers = response.headers;
  headers.insert({{"Content-Type", response.type},
                  {"Content-Length", std::to_string(response.body->size())},
                  {"Content-Security-Policy", content_policy},
                  {"Cache-Control", "no-store"},
                  {"Cross-Origin-Resource-Policy", "same-origin"},
                  {"Referrer-Policy", "same-origin"},
                  {"X-Content-Type-Options", "nosniff"},
                  {"X-Frame-Options", "DENY"}});
  return headers;
}

}  // namespace arena::server
