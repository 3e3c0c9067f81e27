#include <fmt/core.h>

#include <gromlet/numerics/simd.hpp>
#include <gromlet/toolkit/coupling_check.hpp>
#include <stdexcept>

namespace gromlet {

void require_marginals(const PaddedMatrix& coupling, const Marginals& marginals,
                       const Component& maker, Context& context) {
  constexpr double kRounding = 1e-6;
  constexpr double kFarOff = 1e-3;
  constexpr const char* kAdvice = "check it with 'gromlet verify-plugin', or choose another";
  if (coupling.rows() != std::ssize(marginals.rows) ||
      (!marginals.columns.empty() && coupling.columns() != std::ssize(marginals.columns))) {
    throw std::runtime_error(fmt::format("{} gave a coupling of the wrong shape, {} x {}; {}",
                                         maker.introduction(), coupling.rows(), coupling.columns(),
                                         kAdvice));
  }
  const double misplaced = simd::misplaced_mass(coupling, marginals.rows, marginals.columns);
  if (!(misplaced <= kFarOff)) {
    throw std::runtime_error(fmt::format(
        "{} gave a coupling that misses its marginals, or is negative, by a mass of {:.2g}; {}",
        maker.introduction(), misplaced, kAdvice));
  }
  if (misplaced > kRounding) {
    context.warn(fmt::format(
        "{} gives couplings that miss their marginals by a mass of up to {}, so the values are "
        "inexact; {}",
        maker.introduction(), kFarOff, kAdvice));
  }
}

}  // namespace gromlet
