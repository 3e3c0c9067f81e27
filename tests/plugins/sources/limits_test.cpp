// Small files that ask for too much.

#include "core/yaml.hpp"
#include "plugins/sources/reading.hpp"

namespace gromlet::testing {
namespace {

TEST_CASE("the nodes of a data set have a limit") {
  // In sparse6, a graph of 10 million nodes and no edges.
  const std::string largest = ":~~??eHY?\n";
  CHECK_CONTAINS(refusal({{"g.s6", repeated(largest, 101)}}, "g.s6"),
                 "g.s6:101: the data has more than the limit of 1000000000 nodes or edges");
}

TEST_CASE("the different fields have a limit") {
  const auto with_fields = [](int count) {
    std::string text = "graph [ node [ id 0 ]\nnode [ id 1";
    for (int field = 0; field < count; ++field) {
      text += " f" + std::to_string(field) + " 1";
    }
    return Files{{"g.gml", text + " ] ]"}};
  };
  CHECK(refusal(with_fields(10'000), "g.gml").empty());
  CHECK_CONTAINS(refusal(with_fields(10'001), "g.gml"),
                 "g.gml:2: the data has more than the limit of 10000 different fields");
}

TEST_CASE("nesting, aliases and declared sizes have limits") {
  std::string nested = "<graphml><graph>";
  for (int depth = 0; depth < 100; ++depth) {
    nested += "<node id='" + std::to_string(depth) + "'><graph>";
  }
  for (const std::string& text :
       {"graph [ " + repeated("a [ ", 5000), "{\"nodes\": " + repeated("[", 5000),
        nested + repeated("</graph></node>", 100) + "</graph></graphml>"}) {
    CHECK_CONTAINS(refusal({{"g", text}}, "g"), "deeper than the limit of 64");
  }
  CHECK_CONTAINS(refusal({{"g", ":~~~~~~~~\n"}}, "g"), "1 to 10000000 nodes");

  std::string aliases = "a0: &a0 [1, 1]\n";
  for (int level = 1; level < 30; ++level) {
    aliases += replaced(replaced("a#: &a# [*a@, *a@]\n", "#", std::to_string(level)), "@",
                        std::to_string(level - 1));
  }
  CHECK_CONTAINS(input_error_of([&] { parse_yaml(aliases, "p"); }), "once aliases are expanded");
}

}  // namespace
}  // namespace gromlet::testing
