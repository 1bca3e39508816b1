// The HTML of a page that is one file: its script, the shared styles, and its data.
#pragma once

#include <string>
#include <string_view>

namespace arena::views {

class PageFrame {
 public:
  // `prefix` starts the page, and has its doctype. Both texts must outlive the frame.
  PageFrame(std::string_view prefix, std::string_view script);

  // Returns the page's Content-Security-Policy, which it also has in a meta tag.
  const std::string& policy() const { return policy_; }
  // `data` is JSON in the style `in_page`. The script finds it in the element "report".
  std::string html_with(const std::string& data) const;

 private:
  std::string_view prefix_;
  std::string_view script_;
  std::string style_;
  std::string policy_;
};

}  // namespace arena::views
