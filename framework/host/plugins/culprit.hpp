#pragma once

// Finds the component behind an exception, however deep in other components it was called.

#include <gromlet/value.hpp>

#include "host/plugins/registry.hpp"

namespace gromlet::host {

/// Makes a component known as one of its library's.
void note_offered(const Registered& component);
/// Of a library's components, those that a pipeline has named are the likelier culprits.
void note_built(const Registered& component);

/// In a handler: the message of the exception, whatever its type.
std::string current_message();

/// In a handler: the same, with the component whose library threw. `in_use` holds the resolved
/// components at work, which settles it where a library has several.
std::string current_failure(const Value& in_use = {});

/// In a handler: throws `lead` + current_failure(). An InputError stays one, and names its
/// component only if `lead` does not. Interrupted passes as it is.
[[noreturn]] void rethrow_with_culprit(const std::string& lead, const Value& in_use);

/// "the generation kernel 'rbf'"
std::string title_of(const Registered& component);

}  // namespace gromlet::host
