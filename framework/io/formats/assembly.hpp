#pragma once

#include "choice.hpp"

namespace gromlet::formats {

/// The graphs that the chosen fields make. Takes the shapes out of `records`. A graph without
/// nodes has only its id.
std::vector<Graph> assemble(Records& records, const Choice& choice, const Roles& roles,
                            const std::string& path, GraphSink& sink);

}  // namespace gromlet::formats
