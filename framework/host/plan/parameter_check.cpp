#include "host/plan/parameter_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <gromlet/text.hpp>
#include <limits>

#include "host/plugins/registry.hpp"

namespace gromlet::host {
namespace {

using Type = Parameter::Type;

std::string range_in_words(const Parameter& parameter) {
  const auto& lower = parameter.lower;
  const auto& upper = parameter.upper;
  if (lower && upper && lower->inclusive && upper->inclusive) {
    return fmt::format(" from {} to {}", lower->value, upper->value);
  }
  std::string words;
  if (lower) {
    words += fmt::format(" {} {}", lower->inclusive ? "of at least" : "above", lower->value);
  }
  if (upper) {
    words += fmt::format("{} {} {}", lower ? " and" : "", upper->inclusive ? "at most" : "below",
                         upper->value);
  }
  return words;
}

bool is_in_range(const Parameter& parameter, double number) {
  const auto& lower = parameter.lower;
  const auto& upper = parameter.upper;
  return (!lower || number > lower->value || (lower->inclusive && number == lower->value)) &&
         (!upper || number < upper->value || (upper->inclusive && number == upper->value));
}

/// One value of the parameter's type and range, in its plain form: 1e3 is a whole number.
std::optional<Value> accepted(const Parameter& parameter, const Value& value) {
  const bool is_fitting_number = value.is_number() && is_in_range(parameter, value.real());
  switch (parameter.type) {
    case Type::kBoolean:
      return value.kind() == Value::Kind::kBoolean ? std::optional(value) : std::nullopt;
    case Type::kInteger:
      if (is_fitting_number && value.real() == std::floor(value.real()) &&
          std::abs(value.real()) <=
              (parameter.is_long ? 0x1p53 : std::numeric_limits<int>::max())) {
        return Value(static_cast<long>(value.real()));
      }
      return std::nullopt;
    case Type::kReal:
      return is_fitting_number ? std::optional<Value>(value.real()) : std::nullopt;
    case Type::kText:
      if (value.is_scalar() &&
          (parameter.choices.empty() || std::ranges::count(parameter.choices, value.text()) > 0)) {
        return value;
      }
      return std::nullopt;
    case Type::kAny:
    case Type::kSlot:
      break;
  }
  return value;
}

std::optional<Value> existing_path(const Value& value, Mistakes& mistakes) {
  namespace fs = std::filesystem;
  if (value.text().empty()) {
    return value;
  }
  std::error_code error;
  const fs::path path = fs::weakly_canonical(
      fs::absolute(fs::path(value.where.file).parent_path() / value.text()), error);
  if (!fs::exists(path, error)) {
    mistakes.add(value.where,
                 fmt::format("there is no file or folder {}{}", path.string(),
                             value.where.file.starts_with("--") || value.where.file.empty()
                                 ? ""
                                 : "; paths are relative to the pipeline file"));
    return std::nullopt;
  }
  return Value(path.string());
}

std::optional<Value> check_one(const Parameter& parameter, const Value& value,
                               const std::string& owner, Mistakes& mistakes) {
  std::optional<Value> result = accepted(parameter, value);
  if (!result) {
    const std::string hint = value.is_text() ? suggestion(value.text(), parameter.choices) : "";
    mistakes.add(
        value.where,
        fmt::format("{} of {} must be {}, not {}{}", in_quotes(parameter.name), owner,
                    accepted_values(parameter), value.brief(), hint.ends_with('?') ? hint : ""));
  } else if (parameter.is_path) {
    result = existing_path(value, mistakes);
  }
  if (result) {
    result->where = value.where;
  }
  return result;
}

}  // namespace

std::string accepted_values(const Parameter& parameter) {
  std::string words;
  switch (parameter.type) {
    case Type::kBoolean:
      return "true or false";
    case Type::kAny:
      return parameter.methods != nullptr
                 ? "a list of methods, each with its own features and weight"
                 : "any YAML";
    case Type::kSlot:
      return "any " + spoken(parameter.interface);
    case Type::kInteger:
      words = "a whole number" + range_in_words(parameter);
      break;
    case Type::kReal:
      words = "a number" + range_in_words(parameter);
      break;
    case Type::kText:
      words = parameter.is_path ? "a path" : "text";
      words = parameter.choices.empty() ? words : "one of " + join(parameter.choices);
      break;
  }
  return words + (parameter.is_list ? ", or a list of such" : "") +
         (parameter.allows_auto ? ", or auto" : "");
}

std::optional<Value> check_parameter(const Parameter& parameter, const Value& value,
                                     const std::string& owner, Mistakes& mistakes) {
  if (parameter.allows_auto && value.is_text() && value.text() == "auto") {
    return value;
  }
  if (!parameter.is_list || !value.is_list()) {
    return check_one(parameter, value, owner, mistakes);
  }
  Value list = Value::list();
  list.where = value.where;
  for (const Value& item : value.items()) {
    if (auto checked = check_one(parameter, item, owner, mistakes)) {
      list.append(std::move(*checked));
    }
  }
  return list.items().size() == value.items().size() ? std::optional(list) : std::nullopt;
}

}  // namespace gromlet::host
