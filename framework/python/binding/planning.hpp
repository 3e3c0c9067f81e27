#pragma once

#include "host/plan/builder.hpp"

namespace gromlet::python {

/// What `plan` makes with a builder. Throws InputError with all of its mistakes.
template <class Plan>
auto planned(const host::Registry& registry, const Plan& plan) {
  host::Mistakes mistakes;
  auto result = plan(host::Builder(registry, mistakes));
  mistakes.throw_if_any();
  return result;
}

}  // namespace gromlet::python
