#include "host/exec/runtime.hpp"

#include <gromlet/numerics/canonical.hpp>
#include <numeric>

#include "support/components.hpp"
#include "support/files.hpp"

namespace gromlet::testing {
namespace {

TEST_CASE("blocks are collected in order, and may nest") {
  for (const int threads : {1, 2}) {
    std::vector<double> collected;
    const auto compute = [&](Index block) {
      std::vector<double> parts(3);
      context(threads).parallel_for(3, [&](Index part) { parts[part] = 3 * block + part; });
      return parts;
    };
    context(threads).run({"", 200, compute, [&](Index, std::span<const double> result) {
                            collected.insert(collected.end(), result.begin(), result.end());
                          }});
    std::vector<double> expected(600);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(collected == expected);
  }
}

TEST_CASE("the error of the lowest item is the one reported") {
  const auto fail_from_40 = [](Index item) {
    return item < 40 ? std::vector<double>() : throw InputError(std::to_string(item));
  };
  for (const int threads : {1, 2}) {
    CHECK(input_error_of([&] { context(threads).parallel_for(100, fail_from_40); }) == "40");
    CHECK(input_error_of([&] {
            context(threads).run({"", 100, fail_from_40, [](Index, auto) {}});
          }) == "40");
  }
}

TEST_CASE("an interrupt stops work") {
  host::set_interrupted(true);
  CHECK_THROWS_AS(context(2).parallel_for(10, [](Index) {}), Interrupted);
  const Adjacency square(4, std::vector<Edge>{{0, 1}, {1, 2}, {2, 3}, {3, 0}});
  CHECK_THROWS_AS(canonical_order(square, std::vector(4, 0)), Interrupted);
  host::set_interrupted(false);
}

}  // namespace
}  // namespace gromlet::testing
