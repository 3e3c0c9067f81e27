#pragma once

#include <exception>
#include <vector>

namespace gromlet::host {

/// The libraries on the stack when `error` was thrown, innermost first, as library_at() gives
/// them. Empty if the throw was not seen, or is long past.
std::vector<const void*> libraries_at_throw(const std::exception_ptr& error);

/// The base address of the library that holds `code`.
const void* library_at(const void* code);

}  // namespace gromlet::host
