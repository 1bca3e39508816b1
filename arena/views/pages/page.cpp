#include "views/pages/page.hpp"

#include <fmt/core.h>
#include <sodium/crypto_hash_sha256.h>
#include <sodium/utils.h>

#include <algorithm>

#include "views/pages/data.hpp"
#include "views/pages/web_files.hpp"

namespace arena::views {
namespace {

// How a policy allows an element with exactly that text.
std::string policy_source(std::string_view text) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(text.data()), text.size());
  constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
  std::array<char, 2 * crypto_hash_sha256_BYTES> letters{};
  return fmt::format("'sha256-{}'", sodium_bin2base64(letters.data(), letters.size(), hash.data(),
                                                      hash.size(), variant));
}

// No text of the contest stands in it but within the data, which the script reads.
constexpr std::string_view page_frame = R"({mark}<html lang="en">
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

Page page_of(const store::Results& results, const store::Summary& summary,
             const runner::Replayer* replayer, std::size_t most_bytes,
             const runner::Progress& progress) {
  const auto script = report_bundle().front().text;
  std::string style;
  for (const std::string_view sheet : {"base.css", "board.css", "viewer.css", "report.css"}) {
    style += std::ranges::find(web_files(), sheet, &WebFile::name)->text;
  }
  const auto policy = fmt::format(
      "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; "
      "form-action 'none'; require-trusted-types-for 'script'",
      policy_source(script), policy_source(style));
  const auto html_with = [&](const std::string& data) {
    return fmt::format(page_frame, fmt::arg("mark", page_mark), fmt::arg("policy", policy),
                       fmt::arg("style", style), fmt::arg("data", data),
                       fmt::arg("script", script));
  };
  const auto room = most_bytes - std::min(most_bytes, html_with("").size());
  const auto data = data_of_page(results, summary, replayer, room, progress);
  return {html_with(data.json), policy, data.contents};
}

}  // namespace arena::views
