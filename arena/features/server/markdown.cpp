#include "features/server/markdown.hpp"

#include <md4c.h>

namespace arena::server {
namespace {

// The elements that have begun and not ended, the outermost first. Each is a tag and its children.
using OpenElements = std::vector<Json>;

int begin_element(const char* tag, void* open) {
  static_cast<OpenElements*>(open)->push_back(Json::array({tag}));
  return 0;
}

int enter_block(MD_BLOCKTYPE type, void* /*detail*/, void* open) {
  static const std::map<MD_BLOCKTYPE, const char*> blocks = {{MD_BLOCK_QUOTE, "blockquote"},
                                                             {MD_BLOCK_UL, "ul"},
                                                             {MD_BLOCK_OL, "ol"},
                                                             {MD_BLOCK_LI, "li"},
                                                             {MD_BLOCK_H, "h3"},
                                                             {MD_BLOCK_CODE, "pre"},
                                                             {MD_BLOCK_P, "p"},
                                                             {MD_BLOCK_TABLE, "table"},
                                                             {MD_BLOCK_THEAD, "thead"},
                                                             {MD_BLOCK_TBODY, "tbody"},
                                                             {MD_BLOCK_TR, "tr"},
                                                             {MD_BLOCK_TH, "th"},
                                                             {MD_BLOCK_TD, "td"}};
  return begin_element(blocks.contains(type) ? blocks.at(type) : "div", open);
}

int enter_span(MD_SPANTYPE type, void* /*detail*/, void* open) {
  static const std::map<MD_SPANTYPE, const char*> spans = {
      {MD_SPAN_EM, "em"}, {MD_SPAN_STRONG, "strong"}, {MD_SPAN_CODE, "code"}};
  return begin_element(spans.contains(type) ? spans.at(type) : "span", open);
}

template <class Type>
int leave(Type /*type*/, void* /*detail*/, void* open) {
  auto& elements = *static_cast<OpenElements*>(open);
  auto ended = std::move(elements.back());
  elements.pop_back();
  elements.back().push_back(std::move(ended));
  return 0;
}

int add_text(MD_TEXTTYPE /*type*/, const MD_CHAR* text, MD_SIZE size, void* open) {
  static_cast<OpenElements*>(open)->back().push_back(std::string(text, size));
  return 0;
}

}  // namespace

Json markup_of(const std::string& markdown) {
  MD_PARSER parser{};
  parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML;
  parser.enter_block = enter_block;
  parser.leave_block = leave;
  parser.enter_span = enter_span;
  parser.leave_span = leave;
  parser.text = add_text;
  OpenElements open(1, Json::array());
  if (md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &open) != 0)
    throw std::bad_alloc();
  return open.front().at(0);
}

}  // namespace arena::server
