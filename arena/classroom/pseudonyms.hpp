// Names for tables that the class will see.
#pragma once

#include "store/summary.hpp"

namespace arena::classroom {

// By the name of each entry in the folder. They follow from the contest's seed, which is a secret.
std::map<std::string, std::string> pseudonyms_of(const store::Setup& setup);

// Afterwards neither a name, nor an order of names, nor a fault's words tell who is who.
void disguise(store::Summary& summary);

}  // namespace arena::classroom
