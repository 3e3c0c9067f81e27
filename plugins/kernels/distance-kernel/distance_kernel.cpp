#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/distance_kernel.hpp>

namespace gromlet {
namespace {

class DistanceKernel final : public KernelOfDistance {
 public:
  void declare(Schema& schema) override {
    schema.slot(kSlot, distance_, "fgw",
                "The distance d. If it is not symmetric, the mean of both directions is used.");
    schema
        .parameter("scale", settings_.scale, "s in exp(-d/s); auto is the mean training distance.")
        .above(0);
    schema.parameter(
        "repair", settings_.repair,
        "Make the matrix positive semidefinite, by setting negative eigenvalues to 0.");
  }

  bool positive_semidefinite() const override { return settings_.repair; }
  bool invariant() const override { return distance_->invariant(); }
  bool pairwise() const override { return settings_.scale && !settings_.repair; }
  const Distance& distance() const override { return *distance_; }
  void check_data(const DataOutline& data) const override { distance_->check_data(data); }

  std::string cure(Flaw flaw) const override {
    if (flaw == Flaw::kIndefinite) {
      return "set 'repair: true'";
    }
    if (settings_.scale) {
      return "set 'scale: auto'";
    }
    return flaw == Flaw::kNearlyAllOne
               ? "a few far graphs set the mean distance, or none differ; give a smaller 'scale'"
               : "give a larger 'scale'";
  }

  Matrix rows_from(const Matrix& distances, std::span<const int> training) const override {
    return distance_kernel_rows(distances, training, settings_);
  }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    return fit_distance_kernel(*distance_, graphs.all(), settings_, context);
  }

  std::unique_ptr<Model> load(const Archive& saved) const override {
    return load_distance_kernel(*distance_, saved);
  }

 private:
  Slot<Distance> distance_;
  DistanceKernelSettings settings_;
};

GROMLET_COMPONENT(DistanceKernel, "distance-kernel",
                  "exp(-d/s), for any distance d between graphs.");

}  // namespace
}  // namespace gromlet
