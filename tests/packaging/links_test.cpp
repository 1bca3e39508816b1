// Follows every relative link of every Markdown file, wherever a reader may find that file.
#include <cctype>
#include <map>
#include <regex>
#include <set>

#include "packaging/installation.hpp"

namespace arena::test {
namespace {

Words lines_outside_code_blocks(const fs::path& page) {
  Words lines;
  bool inside = false;
  for (const auto& line : split(contents_of(page), '\n')) {
    if (trimmed(line).starts_with("```")) {
      inside = !inside;
    } else if (!inside) {
      lines.push_back(line);
    }
  }
  return lines;
}

// As GitHub makes them: "## Moodle's status" is "moodles-status", and a repeat of it gets "-1".
std::set<std::string> anchors_of(const fs::path& page) {
  static const std::regex heading("#+ (.*)");
  std::set<std::string> anchors;
  std::map<std::string, int> uses;
  for (const auto& line : lines_outside_code_blocks(page)) {
    std::smatch match;
    if (!std::regex_match(line, match, heading)) continue;
    std::string anchor;
    for (const unsigned char letter : match.str(1)) {
      if (letter == ' ') anchor += '-';
      if (std::isalnum(letter) != 0 || letter == '-' || letter == '_')
        anchor += static_cast<char>(std::tolower(letter));
    }
    const int earlier = uses[anchor]++;
    anchors.insert(earlier == 0 ? anchor : anchor + "-" + std::to_string(earlier));
  }
  return anchors;
}

// The targets of [text](target), ![text](target) and [label]: target, apart from URLs.
Words relative_links_of(const fs::path& page) {
  static const std::regex link(R"((?:\]\(|^\[[^\]]+\]: +)([^) ]+))");
  static const std::regex url("^[a-z]+:");
  Words targets;
  for (const auto& line : lines_outside_code_blocks(page)) {
    for (std::sregex_iterator match(line.begin(), line.end(), link), end; match != end; ++match) {
      const auto target = match->str(1);
      if (!std::regex_search(target, url)) targets.push_back(target);
    }
  }
  return targets;
}

// `page` is relative to `root`, and a link may not lead out of that folder.
bool can_follow(const fs::path& root, const fs::path& page, const std::string& link) {
  const auto hash = link.find('#');
  const auto file = link.substr(0, hash);
  const auto target = file.empty() ? page : (page.parent_path() / file).lexically_normal();
  if (target.is_absolute() || *target.begin() == ".." || !fs::exists(root / target)) return false;
  if (hash == std::string::npos) return true;
  return target.extension() == ".md" && anchors_of(root / target).contains(link.substr(hash + 1));
}

Words broken_links_under(const fs::path& root) {
  Words broken;
  for (const auto& file : fs::recursive_directory_iterator(root)) {
    if (file.path().extension() != ".md") continue;
    const auto page = file.path().lexically_relative(root);
    for (const auto& link : relative_links_of(file)) {
      if (!can_follow(root, page, link)) broken.push_back(page.string() + ": " + link);
    }
  }
  return broken;
}

class Links : public Installation {
 protected:
  void expect_a_whole_manual(const fs::path& root, const fs::path& manual) const {
    EXPECT_THAT(relative_links_of(at(root) / manual / "README.md"),
                testing::Contains("docs/reference/README.md"));
    EXPECT_THAT(broken_links_under(at(root)), IsEmpty());
  }
};

TEST_F(Links, AMissingFileOrHeadingIsFound) {
  write("outside.md", "");
  write("manual/sub/other.md", "# It's `here`\n```sh\n# comment\n```\n# It's here\n");
  write("manual/page.md", R"(# Top
[a](sub) [b](sub/other.md#its-here) [c](sub/other.md#its-here-1) [d](#top) [e](https://a.invalid/)
[f](gone.md) ![g](gone.png) [h](#bottom) [i](sub/other.md#comment) [j](../outside.md)
[k]: lost.md
```
[not a link](code.md)
```
)");
  EXPECT_THAT(
      broken_links_under(at("manual")),
      ElementsAre("page.md: gone.md", "page.md: gone.png", "page.md: #bottom",
                  "page.md: sub/other.md#comment", "page.md: ../outside.md", "page.md: lost.md"));
}

TEST_F(Links, AllWorkInACheckout) {
  output_of("git clone -q " + git_url() + " clone");
  expect_a_whole_manual("clone", ".");
}

TEST_F(Links, AllWorkInAnInstallation) {
  install("installed");
  expect_a_whole_manual("installed", "share/doc/arena");
}

TEST_F(Links, AllWorkInTheDeb) {
  output_of(R"(deb=$("$SOURCE/packaging/package.sh" deb "$BUILD" .)
               dpkg-deb --extract "$deb" root)");
  expect_a_whole_manual("root", "usr/share/doc/arena");
}

}  // namespace
}  // namespace arena::test
