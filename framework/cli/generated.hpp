#pragma once

// What the program writes from the components' schemas and from its own command line.

#include "commands.hpp"
#include "host/plugins/registry.hpp"

namespace gromlet::cli {

/// Markdown.
std::string component_reference(const host::Registry& registry);
/// A JSON Schema, draft 7. It leaves to `gromlet check` what needs files or a built component.
Value pipeline_schema(const host::Registry& registry);
/// For "bash", "fish" or "zsh".
std::string completion_script(const std::string& shell, const std::vector<CommandOutline>& commands,
                              const host::Registry& registry);

}  // namespace gromlet::cli
