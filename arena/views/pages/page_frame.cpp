#include "views/pages/page_frame.hpp"

#include <fmt/core.h>
#include <sodium/crypto_hash_sha256.h>
#include <sodium/utils.h>

#include <algorithm>
#include <array>

#include "views/pages/web_files.hpp"

namespace arena::views {
namespace {

// Returns the entry of a Content-Security-Policy that allows an element with exactly that text.
std::string policy_source(std::string_view text) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(text.data()), text.size());
  constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
  std::array<char, 2 * crypto_hash_sha256_BYTES> letters{};
  return fmt::format("'sha256-{}'", sodium_bin2base64(letters.data(), letters.size(), hash.data(),
                                                      hash.size(), variant));
}

// The contest's own texts, such as names, appear only in the data, which the script reads.
constexpr std::string_view page_template = R"({mark}<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Results</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<noscript>This page needs JavaScript to show the results.</noscript>
<script type="application/json" id="report">{data}</script>
<script type="module">{script}</script>
</body>
</html>
)";

}  // namespace

PageFrame::PageFrame(std::string_view prefix, std::string_view script)
    : prefix_(prefix), script_(script) {
  for (const std::string_view sheet : {"base.css", "board.css", "viewer.css", "report.css"}) {
    style_ += std::ranges::find(web_files(), sheet, &WebFile::name)->text;
  }
  policy_ = fmt::format(
      "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; "
      "form-action 'none'; require-trusted-types-for 'script'",
      policy_source(script), policy_source(style_));
}

std::string PageFrame::html_with(const std::string& data) const {
  return fmt::format(page_template, fmt::arg("mark", prefix_), fmt::arg("policy", policy_),
                     fmt::arg("style", style_), fmt::arg("data", data),
                     fmt::arg("script", script_));
}

}  // namespace arena::views
