// Encodings, folders and archives, which all sources share.

#include <iconv.h>
#include <zlib.h>

#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "io/zip.hpp"
#include "plugins/sources/samples.hpp"

namespace gromlet::testing {
namespace {

std::string gzipped(std::string bytes) {
  z_stream stream{};
  REQUIRE(deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) == Z_OK);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string encoded(std::string text, const char* encoding) {
  std::string bytes(2 * text.size(), '\0');
  char* from = text.data();
  char* to = bytes.data();
  std::size_t from_left = text.size();
  std::size_t to_left = bytes.size();
  iconv_t converter = iconv_open(encoding, "UTF-8");
  REQUIRE(iconv(converter, &from, &from_left, &to, &to_left) == 0);
  iconv_close(converter);
  return bytes.substr(0, bytes.size() - to_left);
}

const std::vector<std::function<std::string(const std::string&)>>& ways_to_save() {
  static const std::vector<std::function<std::string(const std::string&)>> kWays = {
      [](auto& text) { return "\uFEFF" + text; },
      [](auto& text) { return replaced(text, "\n", "\r\n"); },
      [](auto& text) { return replaced(text, "\n", "\r"); },
      [](auto& text) { return text + "\n\n"; },
      [](auto& text) { return text.substr(0, text.size() - 1); },
      [](auto& text) { return encoded("\uFEFF" + text, "UTF-16LE"); },
      [](auto& text) { return encoded("\uFEFF" + text, "UTF-16BE"); },
      [](auto& text) { return encoded(text, "WINDOWS-1252"); },
      [](auto& text) { return gzipped(text.substr(0, 2)) + gzipped(text.substr(2)); },
  };
  return kWays;
}

TEST_CASE("every source reads every encoding and line end") {
  for (const Sample& sample : samples()) {
    for (const auto& save : ways_to_save()) {
      Files files;
      for (const auto& [name, text] : sample.files) {
        files["données 中/" + name] = save(text);
      }
      INFO(sample.format, ", way ", &save - ways_to_save().data());
      CHECK(read_files(files, "données 中").text() == sample.expected);
    }
  }
}

TEST_CASE("every source reads a zip, with gzip inside and the litter of a Mac") {
  for (const Sample& sample : samples()) {
    Files entries;
    for (const auto& [name, text] : sample.files) {
      entries["set//" + name + ".gz"] = gzipped(text);
      entries["__MACOSX/set/" + name] = "litter";
    }
    const Reading reading = read_file("set.zip", to_zip(entries));
    CHECK(reading.text() == sample.expected);
    CHECK(!contains(reading.warnings, "left out"));
  }
}

TEST_CASE("pipeline files may have any encoding and line end") {
  const std::string pipeline = "# café\ndata:\n  path: mes données.g6\nseed: 3\n";
  for (std::size_t way = 0; way + 1 < ways_to_save().size(); ++way) {
    const Value value = parse_yaml(decode_text(ways_to_save()[way](pipeline)), "p");
    CHECK(to_flow_yaml(value) == "{data: {path: mes données.g6}, seed: 3}");
    CHECK(value.at("seed").where.line == 4);
  }
  CHECK_CONTAINS(input_error_of([] { parse_yaml("data:\n\tpath: x\n", "p"); }), "p:2:1: a tab");
  CHECK_CONTAINS(input_error_of([] { parse_yaml("a: 1\ndata:\n\u00A0 path: x\n", "p"); }),
                 "p:3:1: a no-break space");
}

TEST_CASE("a stray comma in a pipeline is an error, and no endless list of documents") {
  for (const char* text : {",a: 1\n", "{a: 1},\n", "a: 1\n---\n---\nb: 2\n"}) {
    CHECK_CONTAINS(input_error_of([&] { parse_yaml(text, "p"); }), "stray comma");
  }
  CHECK(parse_yaml("---\na: 1\n---\n", "p").at("a").integer() == 1);
}

TEST_CASE("damaged and unsupported archives are named as such") {
  const std::string packed = gzipped(repeated("1 2\n", 100));
  CHECK_CONTAINS(refusal({{"g.gz", packed.substr(0, packed.size() - 3)}}, "g.gz"), "cut short");
  const std::string zip = to_zip({{"g.g6", "DQc\n"}});
  CHECK_CONTAINS(refusal({{"g.zip", zip.substr(0, 40)}}, "g.zip"), "cut short");
  CHECK_CONTAINS(refusal({{"g.zip", replaced(zip, "DQc", "DQg")}}, "g.zip"), "checksum");
  CHECK_CONTAINS(refusal({{"g", to_zip({{"xl/workbook.xml", ""}})}}, "g"), "save the sheet as CSV");
  CHECK_CONTAINS(refusal({{"g", gzipped("g.g6" + std::string(253, '\0') + "ustar")}}, "g"),
                 "unpack it");
}

TEST_CASE("an entry cannot leave its archive") {
  for (const char* name : {"../g.g6", "a/../../g.g6", "/g.g6", "..\\g.g6"}) {
    CHECK_CONTAINS(refusal({{"g.zip", to_zip({{name, "DQc"}})}}, "g.zip"), "points outside");
  }
}

TEST_CASE("unpacked size has a limit, which users can move") {
  const Sandbox sandbox;
  const std::string text = "DQc\n" + repeated(std::string(1023, ' ') + "\n", 1100);
  sandbox.write("g.gz", gzipped(text));
  sandbox.write("g.zip", to_zip({{"g", text}}));
  for (const std::string file : {"g.gz", "g.zip"}) {
    const Outcome refused = sandbox.shell("GROMLET_MAX_UNPACKED_MB=1 gromlet inspect " + file);
    CHECK(refused.status == 2);
    CHECK_CONTAINS(refused.error, "limit of 1 MB");
    CHECK(read_path(sandbox.path(file)).graphs.size() == 1);
  }
}

TEST_CASE("the files of a folder or zip have a limit, which users can move") {
  const Sandbox sandbox;
  const Files files = {{"a.g6", "DQc\n"}, {"b.g6", "DQc\n"}, {"deeper/c.g6", "DQc\n"}};
  for (const auto& [name, text] : files) {
    sandbox.write("folder/" + name, text);
  }
  sandbox.write("packed/g.zip", to_zip(files));
  for (const std::string path : {"folder", "packed/g.zip"}) {
    const Outcome refused = sandbox.shell("GROMLET_MAX_FILES=2 gromlet inspect " + path);
    CHECK(refused.status == 2);
    CHECK_CONTAINS(refused.error, "limit of 2 files; if it is the right path, raise GROMLET_MAX");
    CHECK(sandbox.shell("GROMLET_MAX_FILES=3 gromlet inspect " + path).status == 0);
  }
}

}  // namespace
}  // namespace gromlet::testing
