#include <gromlet/plugin.hpp>

#include "frame_base.hpp"

namespace gromlet::frame {
namespace {

class Frame final : public FrameBase {
 public:
  void declare(Schema& schema) override {
    FrameBase::declare(schema);
    schedule_.declare(schema);
  }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    const Sample sample(graphs.all(), *parts().distance);
    Fitted fitted = fit_mixture(parts(), schedule_, sample, default_shapes(graphs),
                                parts().generation->sigma(), context);
    return trained_model({std::move(fitted.mixture), {}, std::move(fitted.trace), sample.size()},
                         context);
  }

 private:
  Schedule schedule_;
};

GROMLET_COMPONENT(Frame, "frame", "Learns a mixture of small graphs, the atoms, by EM.");

}  // namespace
}  // namespace gromlet::frame
