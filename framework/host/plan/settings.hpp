#pragma once

#include <gromlet/value.hpp>

namespace gromlet::host {

/// Puts `value` at a dotted path such as methods.m.atoms or tasks.0.folds. Maps are made on the
/// way, and a component's name becomes {use: name}.
void set_at_path(Value& tree, std::string_view path, Value value);

/// Applies one `--set PATH=VALUE`. VALUE is YAML.
void apply_setting(Value& tree, const std::string& setting);

}  // namespace gromlet::host
