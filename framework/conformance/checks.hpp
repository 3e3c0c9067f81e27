#pragma once

// Running a check and printing its line, and the words in which checks state what they expect.

#include <fmt/core.h>

#include <functional>
#include <gromlet/archive.hpp>

#include "conformance.hpp"

namespace gromlet::conformance {

/// What rounding may change, as a share of the size of the values.
inline constexpr double kRounding = 1e-9;

struct Violation {
  std::string expected;
  std::string got;
  std::string input = {};
};

/// Thrown by a check that finds that it does not apply.
struct Skip {
  std::string reason;
};

class Checks {
 public:
  explicit Checks(std::ostream& out) : out_(out) {}

  /// Whether it passed. It fails if `check` throws anything but Skip.
  bool run(const std::string& name, const std::function<void()>& check);
  void run_if(bool applies, const std::string& otherwise, const std::string& name,
              const std::function<void()>& check);
  void skip(const std::string& name, const std::string& reason);

  const Tally& tally() const { return tally_; }

 private:
  std::ostream& out_;
  Tally tally_;
};

/// Names `input` in whatever goes wrong in `work`.
void on(const std::string& input, const std::function<void()>& work);

/// A check that calls `check` on each of `inputs`, which have a `name`.
template <class Inputs, class Check>
std::function<void()> each(const Inputs& inputs, Check check) {
  return [&inputs, check] {
    for (const auto& input : inputs) {
      on(input.name, [&] { check(input); });
    }
  };
}

/// The message if `work` throws InputError, with which a component may refuse an input.
std::optional<std::string> refusal_of(const std::function<void()>& work);

void expect(bool holds, const std::string& expected, const std::string& got);
void expect_count(const std::string& what, Index got, Index expected);
void expect_shape(const std::string& what, const Matrix& got, Index rows, Index columns);
void expect_finite(const std::string& what, std::span<const double> got);
void expect_near(const std::string& what, double got, double expected, double tolerance);
void expect_at_most(const std::string& what, double got, double limit, double tolerance);
/// `share` is of the largest expected entry.
void expect_near(const std::string& what, const Matrix& got, const Matrix& expected,
                 double share = kRounding);
/// Not negative, with a sum of 1.
void expect_distribution(const std::string& what, std::span<const double> got);
/// Without `columns`, any column sums will do.
void expect_coupling(const Matrix& got, std::span<const double> rows,
                     std::span<const double> columns);
void expect_positive_semidefinite(const Matrix& got);
/// `slope` lies between the differences of `function` to the left and the right of `at`.
void expect_derivative(const std::string& what, double slope,
                       const std::function<double(double)>& function, double at, double step);
/// To the last bit. `as` says where `expected` came from.
void expect_same(const Archive& got, const Archive& expected, const std::string& as);

/// "[[1, 2], [3, 4]]", or only its shape if it is large.
std::string shown(const Matrix& matrix);
std::string shown(std::span<const double> values);

}  // namespace gromlet::conformance
