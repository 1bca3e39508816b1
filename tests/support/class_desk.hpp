#pragma once

#include "support/packing.hpp"
#include "support/source_desk.hpp"

namespace arena::test {

// A teacher's folder.
class ClassDesk : public SourceDesk {
 protected:
  const std::string rock_ = source_playing("0");
  const std::string paper_ = source_playing("1");
  const std::string scissors_ = source_playing("2");

  Json intake(const std::vector<Packed>& members, const std::string& flags = "",
              const std::string& extension = ".zip") const {
    write("class" + extension, packed(extension, members));
    return json("intake class" + extension + " --into entries " + flags);
  }

  // The one file of an entry.
  std::string bot_of(const std::string& entry) const {
    const std::vector<fs::path> files(fs::directory_iterator(at("entries") / entry), {});
    EXPECT_EQ(files.size(), 1U) << entry;
    return contents_of(files.at(0));
  }

  // One field of each item, by the item's "id".
  static Json by_id(const Json& list, const std::string& field) {
    Json values = Json::object();
    for (const auto& item : list)
      values[item.at("id").is_null() ? "" : item.at("id").get<std::string>()] = item.at(field);
    return values;
  }

  // A contest of short games, with these lines after its house bots.
  void configure(const std::string& house, const std::string& more = "") const {
    write("arena.toml",
          "[game]\nname = \"rps\"\nrounds = 9\n[bots]\nfolder = \"entries\"\nhouse = [" + house +
              "]\n" + more);
  }

  Json graded(const std::string& flags = "") const {
    return json("grade class.db --roster roster.csv --out marks.csv " + flags);
  }
  std::string feedback_of(const Json& grading, const std::string& id) const {
    return contents_of(at(by_id(grading["marks"], "feedback")[id].get<std::string>()));
  }
  std::string refused_grading(const std::string& flags = "") const {
    return refusal("grade class.db --roster roster.csv --out marks.csv " + flags);
  }
};

}  // namespace arena::test
