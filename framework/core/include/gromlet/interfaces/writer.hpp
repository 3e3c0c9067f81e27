#pragma once

#include <gromlet/component.hpp>
#include <gromlet/context.hpp>
#include <gromlet/graph.hpp>
#include <gromlet/outputs.hpp>

namespace gromlet {

/// Writes graphs in a format that a source reads back.
class Writer : public Component {
 public:
  static constexpr const char* kInterface = "writer";
  ~Writer() override;

  /// Writes the file or folder `name`, and warns of anything that the format cannot hold.
  virtual void write(const GraphStream& graphs, const std::string& name, Outputs& outputs,
                     Context& context) const = 0;
  /// With its dot; empty for a folder.
  virtual std::string extension() const { return ""; }
};

}  // namespace gromlet
