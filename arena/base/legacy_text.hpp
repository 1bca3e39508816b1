#pragma once

#include <string>
#include <string_view>

namespace arena {

// As UTF-8. Valid UTF-8 stays as it is. Other text is read as GBK or as Windows-1252, which
// includes Latin-1, whichever its bytes look more like. What neither can read becomes U+FFFD.
std::string from_legacy_text(std::string_view bytes);

// The same for a name in an archive, which Windows writes in the code page of DOS.
std::string from_legacy_name(std::string_view bytes);

}  // namespace arena
