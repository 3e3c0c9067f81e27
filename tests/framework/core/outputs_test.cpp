#include <filesystem>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "host/store/folder.hpp"
#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

TEST_CASE("a file appears whole or not at all") {
  const Sandbox sandbox;
  host::Folder folder(sandbox.path("out"));
  {
    RowWriter abandoned(folder, "rows", 2);
    abandoned.append({{1, 2}});
    CHECK_FALSE(exists(sandbox.path("out/rows.npy")));
  }
  CHECK(std::filesystem::is_empty(sandbox.path("out")));

  RowWriter rows(folder, "rows", 2, {"id", "a", "b"});
  rows.append({{1, 0.1}}, {"x"});
  rows.append({{3, -4}}, {"y"});
  rows.commit();
  CHECK(read_npy(sandbox.path("out/rows.npy")) == matrix_of({{1, 0.1}, {3, -4}}));
  CHECK(sandbox.read("out/rows.csv") == "id,a,b\nx,1,0.1\ny,3,-4\n");
  CHECK_CONTAINS(input_error_of([&] { folder.open("a/../../b"); }), "would leave the folder");
}

TEST_CASE("so does a file that is large enough to reach the disk while it is written") {
  const Sandbox sandbox;
  host::Folder folder(sandbox.path());
  for (const bool commits : {false, true}) {
    std::string whole;
    const auto file = folder.open("large");
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      const std::string piece(letter % 3 == 0 ? 1'000'000 : 100'000, letter);
      file->write(piece);
      whole += piece;
    }
    CHECK_FALSE(exists(sandbox.path("large")));
    if (commits) {
      file->commit();
      CHECK((sandbox.read("large") == whole));
    }
  }
  CHECK(sandbox.shell("ls -A | grep large").out == "large\n");
}

TEST_CASE("users' text stays text in CSV") {
  const Sandbox sandbox;
  host::Folder folder(sandbox.path());
  CsvWriter file(folder, "t.csv", {"=1+1", "-1", "a,\"b\"", "@x", "two\nlines", "-2+3"});
  file.commit();
  CHECK(sandbox.read("t.csv") == "\"'=1+1\",-1,\"a,\"\"b\"\"\",\"'@x\",\"two\nlines\",\"'-2+3\"\n");
}

TEST_CASE("YAML scalars are read as people mean them, and written back as they were") {
  const Value value = parse_yaml(
      "{a: 010, b: 1.500, c: '1', d: no, e: 1e-4, f: &x {g: 1}, h: {<<: *x, i: 2}}", "f");
  CHECK(value.at("a").integer() == 10);
  CHECK(value.at("b").real() == 1.5);
  CHECK(value.at("c").is_text());
  CHECK(value.at("d").is_text());
  CHECK(value.at("e").real() == 1e-4);
  CHECK(value.at("h").at("g").integer() == 1);
  CHECK(parse_yaml(to_yaml(value), "f").brief() == value.brief());
}

TEST_CASE("YAML that would be misread is an error with its place") {
  const auto error_of = [](const std::string& text) {
    return input_error_of([&] { parse_yaml(text, "f"); });
  };
  CHECK_CONTAINS(error_of("a: 1\na: 2"), "f:2:1: the key 'a' is repeated");
  CHECK_CONTAINS(error_of("a: 1\n---\nb: 2"), "f:3:1: a second YAML document");
  CHECK_CONTAINS(error_of("a: &x [*x]"), "deep");
  CHECK_CONTAINS(error_of("a: [1, 2\nb: 3"), "not valid YAML");
}

TEST_CASE("classes sort by value, and names by their numbers") {
  CHECK(natural_less("-1", "1"));
  CHECK(natural_less("9", "10"));
  CHECK(natural_less("g2", "g10"));
  CHECK_FALSE(natural_less("a", "5"));
}

}  // namespace
}  // namespace gromlet::testing
