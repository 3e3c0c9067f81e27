#pragma once

// Names the component that threw, however deep in other components it was called.

#include <gromlet/component.hpp>

namespace gromlet {

/// In a handler: throws the exception again with the name of `component`, unless it has a name
/// already. An InputError stays one, and Interrupted passes as it is.
[[noreturn]] void rethrow_blaming(const Component& component);

/// Runs `call`, which calls into a slot's component. It costs nothing unless that throws.
template <class Call>
decltype(auto) blaming(const Component& component, const Call& call) {
  try {
    return call();
  } catch (...) {
    rethrow_blaming(component);
  }
}

}  // namespace gromlet
