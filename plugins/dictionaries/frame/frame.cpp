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
    Sample sample(graphs, *parts().distance, context);
    return train_in_batch(schedule_, sample, default_shapes(graphs), {}, context);
  }

 private:
  Schedule schedule_;
};

GROMLET_COMPONENT(Frame, "frame", "Learns a mixture of small graphs, the atoms, by EM.");

}  // namespace
}  // namespace gromlet::frame
