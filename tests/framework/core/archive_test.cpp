#include <algorithm>
#include <cmath>
#include <limits>

#include "host/store/journal.hpp"
#include "host/store/model_file.hpp"
#include "io/json.hpp"
#include "io/zip.hpp"
#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

Archive mixed_archive() {
  using Limits = std::numeric_limits<std::int64_t>;
  Archive part;
  part.put_integers("integers", {Limits::min(), -1, 0, (std::int64_t{1} << 53) + 1, Limits::max()});
  part.put_integers("no_integers", {});
  part.put_texts("texts", {"", "é中", std::string("a\0b", 3), " 07 "});
  part.put_texts("no_texts", {});
  part.put_matrix("numbers", matrix_of({{0.1, -2}, {1e-300, 4}}));
  part.put_value("value", parse_json(R"({"a": [1, 2.5, "3", null, true, {}]})", ""));
  Archive whole;
  whole.put_part("part", part);
  return whole;
}

void check_same(const Archive& got) {
  const Archive expected = mixed_archive();
  CHECK(got.integer_arrays == expected.integer_arrays);
  CHECK(got.text_arrays == expected.text_arrays);
  CHECK(got.part("part").texts("texts").at(1) == "é中");
  CHECK(got.part("part").matrix("numbers") == expected.matrix("part/numbers"));
  CHECK(to_json(got.values) == to_json(expected.values));
}

long format_of(const std::string& npz) {
  const std::string manifest = read_zip(npz, "").at("manifest.npy");
  return parse_json(manifest.substr(manifest.find("{\n")), "").at("format").integer();
}

TEST_CASE("integers and texts pass through a block's result as finite numbers") {
  const std::vector<double> packed = mixed_archive().packed();
  CHECK(std::ranges::all_of(packed, [](double number) { return std::isfinite(number); }));
  check_same(Archive::unpacked(packed));
}

TEST_CASE("and through a model file, whose format rises only for them") {
  host::ModelFile file{"m", Value::list(), 0, mixed_archive(), mixed_archive()};
  const std::string npz = host::to_npz(file);
  check_same(host::from_npz(npz, "").model);
  check_same(host::from_npz(npz, "").fitted_features);
  CHECK(format_of(npz) == 2);
  file.model = file.fitted_features = {};
  file.model.put_vector("numbers", {{1.0}});
  CHECK(format_of(host::to_npz(file)) == 1);
}

TEST_CASE("and through a checkpoint") {
  const Sandbox sandbox;
  const host::Journal::Thrift saves_all{{}, {}, {}};
  host::Journal(sandbox.path("kept"), saves_all).checkpoint({})->finish(mixed_archive);
  check_same(
      host::Journal(sandbox.path("kept"), saves_all).checkpoint({})->restore().value_or(Archive()));
}

TEST_CASE("a missing or misshapen array of integers is a damaged model") {
  CHECK_CONTAINS(input_error_of([] { mixed_archive().integers("part/texts"); }),
                 "no integer array");
  CHECK_CONTAINS(input_error_of([] { mixed_archive().integers("part/integers", 4); }),
                 "wrong shape");
}

}  // namespace
}  // namespace gromlet::testing
