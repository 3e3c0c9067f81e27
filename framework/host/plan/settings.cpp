#include "host/plan/settings.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "host/plan/builder.hpp"

namespace gromlet::host {
namespace {

// Paths are resolved against the folder of their Location's file, which here is the working folder.
constexpr const char* kSettingFile = "--set";

void forget_positions(Value& value) {
  value.where = {kSettingFile};
  for (Value& item : value.items()) {
    forget_positions(item);
  }
  for (Value::Member& member : value.members()) {
    member.where = value.where;
    forget_positions(member.value);
  }
}

Value& child_at(Value& parent, const std::string& step, const Location& where) {
  if (parent.is_list()) {
    const auto index = parse_integer(step);
    if (!index || *index < 0 || *index >= std::ssize(parent.items())) {
      throw InputError(where, fmt::format("{} is no position in {}; positions count from 0",
                                          in_quotes(step), parent.brief()));
    }
    return parent.items()[*index];
  }
  parent = as_component_map(parent);
  if (Value* present = parent.find(step)) {
    return *present;
  }
  Value empty = Value::map();
  empty.where = where;
  return parent.set(step, empty);
}

/// YAML, or else the text as it is: `5" disk` and `'tis` are names, and so is any file's.
Value setting_value(const std::string& text, bool names_file) {
  const bool opens_quote = text.starts_with('"') || text.starts_with('\'');
  const bool is_quoted = opens_quote && text.size() > 1 && text.back() == text.front();
  std::error_code absent;
  if ((opens_quote && !is_quoted) || (names_file && !text.starts_with('{') &&
                                      (!is_quoted || std::filesystem::exists(text, absent)))) {
    return text;
  }
  return parse_yaml(text, kSettingFile);
}

}  // namespace

void set_at_path(Value& tree, std::string_view path, Value value) {
  const std::size_t dot = path.find('.');
  Value& child = child_at(tree, std::string(path.substr(0, dot)), value.where);
  if (dot == std::string_view::npos) {
    child = std::move(value);
  } else {
    set_at_path(child, path.substr(dot + 1), std::move(value));
  }
}

void apply_setting(Value& tree, const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw InputError({kSettingFile},
                     "expected PATH=VALUE, as in seed=3, but found " + in_quotes(setting));
  }
  const std::string path = setting.substr(0, equals);
  const std::string text = setting.substr(equals + 1);
  const bool names_data = path == "data.path" || path == "data.name";
  Value value = setting_value(text, names_data);
  forget_positions(value);
  if (Value* data = tree.find("data"); data != nullptr && names_data) {
    // Other data replaces the old, however that was named.
    *data = data->is_map() ? *data : Value::map();
    for (const char* key : {"path", "name", "checksum"}) {
      data->take(key);
    }
  }
  set_at_path(tree, path, std::move(value));
}

}  // namespace gromlet::host
