#include "io/json.hpp"

#include <gromlet/outputs.hpp>
#include <nlohmann/json.hpp>

namespace gromlet {
namespace {

using Json = nlohmann::ordered_json;
constexpr int kDeepestJson = 128;

Value from_library(const Json& json, const std::string& file, int depth) {
  if (depth > kDeepestJson) {
    throw InputError({file}, "JSON nested more than " + std::to_string(kDeepestJson) + " deep");
  }
  Value value;
  if (json.is_object()) {
    value = Value::map();
    for (const auto& [key, member] : json.items()) {
      value.members().push_back({key, from_library(member, file, depth + 1), {file}});
    }
  } else if (json.is_array()) {
    value = Value::list();
    for (const Json& item : json) {
      value.append(from_library(item, file, depth + 1));
    }
  } else if (json.is_string()) {
    value = json.get<std::string>();
  } else {
    value = Value::scalar(json.dump());
  }
  value.where.file = file;
  return value;
}

Json to_library(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::kNull:
      return nullptr;
    case Value::Kind::kBoolean:
      return value.boolean();
    case Value::Kind::kInteger:
      return value.integer();
    case Value::Kind::kReal:
      return value.real();
    case Value::Kind::kText:
      return value.text();
    case Value::Kind::kList:
    case Value::Kind::kMap:
      break;
  }
  Json json = value.is_list() ? Json::array() : Json::object();
  for (const Value& item : value.items()) {
    json.push_back(to_library(item));
  }
  for (const Value::Member& member : value.members()) {
    json[member.key] = to_library(member.value);
  }
  return json;
}

}  // namespace

Value parse_json(std::string_view text, const std::string& file) {
  try {
    return from_library(Json::parse(text), file, 0);
  } catch (const Json::exception& error) {
    throw InputError({file}, std::string("not valid JSON: ") + error.what());
  }
}

std::string to_json(const Value& value) {
  return to_library(value).dump(2, ' ', false, Json::error_handler_t::replace);
}

void Outputs::write_json(const std::string& name, const Value& value) {
  write_text(name, to_json(value) + "\n");
}

}  // namespace gromlet
