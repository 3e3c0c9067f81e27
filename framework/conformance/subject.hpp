#pragma once

#include <gromlet/graph.hpp>
#include <gromlet/outputs.hpp>
#include <sstream>

#include "checks.hpp"
#include "host/exec/runtime.hpp"
#include "host/plan/builder.hpp"

namespace gromlet::conformance {

/// A context whose messages are kept and not shown.
struct Silent {
  explicit Silent(int threads = 1, Slot<Executor> executor = nullptr)
      : context(console, threads, 0, host::Team(std::move(executor))) {}

  std::ostringstream ignored;
  host::Console console{ignored, {.quiet = true}};
  host::Runtime context;
};

/// The component under test.
struct Subject {
  const host::Registry& registry;
  host::Registered registered;
  Value spec;  ///< Its name and the settings.
  host::Built built;
  Context& context;
  Checks& checks;

  template <class Interface>
  const Interface& as() const {
    return built.as<Interface>();
  }
};

void check_source(const Subject& subject);
void check_writer(const Subject& subject);
void check_feature_step(const Subject& subject);
void check_transport_solver(const Subject& subject);
void check_coupling_solver(const Subject& subject);
void check_distance(const Subject& subject);
void check_generation_kernel(const Subject& subject);
void check_atom_solver(const Subject& subject);
void check_regularizer(const Subject& subject);
void check_dictionary(const Subject& subject);
void check_node_kernel(const Subject& subject);
void check_graph_kernel(const Subject& subject);
void check_graph_embedding(const Subject& subject);
void check_task(const Subject& subject);
void check_executor(const Subject& subject);

}  // namespace gromlet::conformance
