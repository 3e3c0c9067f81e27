// The interfaces that are functions of one number: generation kernels and regularizers.

#include <cmath>
#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/interfaces/regularizer.hpp>

#include "repeats.hpp"

namespace gromlet::conformance {
namespace {

struct Point {
  std::string name;
  double at = 0;
};

/// 0, and then from 0.001 to about 30, off the round numbers where a formula may have a corner.
std::vector<Point> points_of(const char* variable) {
  std::vector<Point> points = {{fmt::format("{} = 0", variable), 0}};
  for (int step = 0; step < 26; ++step) {
    const double at = 0.00107 * std::pow(1.5, step);
    points.push_back({fmt::format("{} = {:.6g}", variable, at), at});
  }
  return points;
}

Archive table_of(const std::vector<Point>& points, const std::function<double(double)>& value,
                 const std::function<double(double)>& slope) {
  std::vector<double> values;
  std::vector<double> slopes;
  for (const Point& point : points) {
    values.push_back(value(point.at));
    slopes.push_back(slope(point.at));
  }
  Archive table;
  table.put_vector("values", values);
  table.put_vector("slopes", slopes);
  return table;
}

}  // namespace

void check_generation_kernel(const Subject& subject) {
  const auto& kernel = subject.as<GenerationKernel>();
  Checks& checks = subject.checks;
  const std::vector<Point> sigmas = {{"sigma = 1", 1}, {"sigma = 0.03", 0.03}, {"sigma = 12", 12}};
  const std::vector<Point> distances = points_of("d");
  const auto everywhere = [&](const std::function<void(double, double)>& check) {
    return each(sigmas, [&distances, check](const Point& sigma) {
      each(distances, [&](const Point& distance) { check(distance.at, sigma.at); })();
    });
  };
  const auto further = [](double distance) { return 1.5 * distance + 1e-4; };

  checks.run("has sigma", [&] {
    expect(subject.built.resolved.find("sigma") != nullptr,
           "declare() to call GenerationKernel::declare()", "no parameter 'sigma'");
  });
  checks.run("finite values", everywhere([&](double d, double sigma) {
               expect_finite("cost()", {{kernel.cost(d, sigma)}});
               expect_finite("slope()", {{kernel.slope(d, sigma)}});
             }));
  checks.run("rises with the distance", [&] {
    everywhere([&](double d, double sigma) {
      const double later = kernel.cost(further(d), sigma);
      expect_at_most(fmt::format("at most the cost at d = {:.6g}", further(d)),
                     kernel.cost(d, sigma), later, kRounding * std::abs(later));
    })();
    expect(kernel.cost(distances.back().at, 1) > kernel.cost(0, 1), "a cost that rises",
           "the same at " + distances.back().name + " as at 0");
  });
  checks.run("rises with sigma", everywhere([&](double d, double sigma) {
               const double sharper = kernel.cost(d, 2 * sigma);
               expect_at_most("at most the cost at twice that sigma", kernel.cost(d, sigma),
                              sharper, kRounding * std::abs(sharper));
             }));
  checks.run("derivative", everywhere([&](double d, double sigma) {
               if (d > 0) {
                 expect_derivative(
                     "slope()", kernel.slope(d, sigma),
                     [&](double at) { return kernel.cost(at, sigma); }, d, 1e-5 * d);
               }
             }));
  checks.run_if(
      kernel.concave(), "concave() is false", "concavity", everywhere([&](double d, double sigma) {
        const double middle = kernel.cost((d + further(d)) / 2, sigma);
        expect_at_most(
            fmt::format("a chord to d = {:.6g} whose middle is at most the cost there", further(d)),
            (kernel.cost(d, sigma) + kernel.cost(further(d), sigma)) / 2, middle,
            kRounding * std::abs(middle));
      }));
  check_repeats(subject, calls_for(sigmas, [&](const Point& sigma, Context& /*context*/) {
                  return table_of(
                      distances, [&](double d) { return kernel.cost(d, sigma.at); },
                      [&](double d) { return kernel.slope(d, sigma.at); });
                }));
}

void check_regularizer(const Subject& subject) {
  const auto& regularizer = subject.as<Regularizer>();
  Checks& checks = subject.checks;
  const std::vector<Point> costs = points_of("cost");
  const auto reward = [&](double cost) { return regularizer.reward(cost); };
  const auto slope = [&](double cost) { return regularizer.slope(cost); };

  checks.run("finite values", each(costs, [&](const Point& cost) {
               expect_finite("reward()", {{reward(cost.at)}});
               expect_finite("slope()", {{slope(cost.at)}});
             }));
  checks.run("derivative", each(costs, [&](const Point& cost) {
               if (cost.at > 0) {
                 expect_derivative("slope()", slope(cost.at), reward, cost.at, 1e-5 * cost.at);
               }
             }));
  checks.run_if(
      !regularizer.active(), "active() is true", "no reward when inactive",
      each(costs, [&](const Point& cost) { expect_near("reward()", reward(cost.at), 0, 0); }));
  check_repeats(subject, {{"costs from 0 to 30",
                           [&](Context& /*context*/) { return table_of(costs, reward, slope); }}});
}

}  // namespace gromlet::conformance
