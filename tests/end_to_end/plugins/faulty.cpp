// Built several times, into folders of their own, as plugins that are wrong in one way each.

#ifdef FAULTY_ALIGNMENT
#undef EIGEN_MAX_ALIGN_BYTES
#define EIGEN_MAX_ALIGN_BYTES FAULTY_ALIGNMENT
#endif

#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/plugin.hpp>

namespace {

class Faulty final : public gromlet::GenerationKernel {
 public:
  double cost(double /*distance*/, double /*sigma*/) const override {
    throw std::runtime_error("out of order");
  }
  double slope(double /*distance*/, double sigma) const override { return sigma; }
};

#ifdef FAULTY_START
[[maybe_unused]] const int kStart = []() -> int { throw std::runtime_error("no licence"); }();
#endif

GROMLET_COMPONENT(Faulty, FAULTY_NAME, "Throws.");

}  // namespace
