#include <algorithm>
#include <gromlet/schema.hpp>
#include <stdexcept>

#include "core/yaml.hpp"

namespace gromlet {
namespace {

using Type = Parameter::Type;

void read_into(const Value& value, bool& member) { member = value.boolean(); }
void read_into(const Value& value, int& member) { member = static_cast<int>(value.integer()); }
void read_into(const Value& value, long& member) { member = value.integer(); }
void read_into(const Value& value, double& member) { member = value.real(); }
void read_into(const Value& value, std::string& member) { member = value.text(); }
void read_into(const Value& value, Value& member) { member = value; }

template <class T>
void read_into(const Value& value, std::optional<T>& member) {
  member.reset();
  if (!value.is_text()) {
    read_into(value, member.emplace());
  }
}

template <class T>
void read_into(const Value& value, std::vector<T>& member) {
  member.clear();
  if (!value.is_list()) {
    read_into(value, member.emplace_back());
  }
  for (const Value& item : value.items()) {
    read_into(item, member.emplace_back());
  }
}

template <class T>
Parameter& tie(Parameter& parameter, T& member) {
  parameter.assign = [&member](const Value& value) { read_into(value, member); };
  return parameter;
}

template <class T>
Parameter& tie_optional(Parameter& parameter, std::optional<T>& member) {
  parameter.allows_auto = true;
  parameter.default_value = member ? Value(*member) : Value("auto");
  return tie(parameter, member);
}

template <class T>
Parameter& tie_list(Parameter& parameter, std::vector<T>& member) {
  parameter.is_list = true;
  parameter.default_value = member.size() == 1 ? Value(member.front()) : Value(member);
  return tie(parameter, member);
}

}  // namespace

Parameter& Parameter::at_least(double bound) {
  lower = {bound, true};
  return *this;
}

Parameter& Parameter::above(double bound) {
  lower = {bound, false};
  return *this;
}

Parameter& Parameter::at_most(double bound) {
  upper = {bound, true};
  return *this;
}

Parameter& Parameter::below(double bound) {
  upper = {bound, false};
  return *this;
}

Parameter& Parameter::one_of(std::vector<std::string> words) {
  choices = std::move(words);
  return *this;
}

Parameter& Parameter::path() {
  is_path = true;
  return *this;
}

Parameter& Parameter::overridable() {
  is_overridable = true;
  return *this;
}

Parameter& Parameter::required() {
  is_required = true;
  return *this;
}

Parameter& Schema::parameter(const char* name, bool& member, const char* help) {
  return tie(add(name, Type::kBoolean, member, help), member);
}

Parameter& Schema::parameter(const char* name, int& member, const char* help) {
  return tie(add(name, Type::kInteger, member, help), member);
}

Parameter& Schema::parameter(const char* name, long& member, const char* help) {
  Parameter& added = add(name, Type::kInteger, member, help);
  added.is_long = true;
  return tie(added, member);
}

Parameter& Schema::parameter(const char* name, double& member, const char* help) {
  return tie(add(name, Type::kReal, member, help), member);
}

Parameter& Schema::parameter(const char* name, std::string& member, const char* help) {
  return tie(add(name, Type::kText, member, help), member);
}

Parameter& Schema::parameter(const char* name, std::optional<int>& member, const char* help) {
  return tie_optional(add(name, Type::kInteger, {}, help), member);
}

Parameter& Schema::parameter(const char* name, std::optional<double>& member, const char* help) {
  return tie_optional(add(name, Type::kReal, {}, help), member);
}

Parameter& Schema::parameter(const char* name, std::vector<int>& member, const char* help) {
  return tie_list(add(name, Type::kInteger, {}, help), member);
}

Parameter& Schema::parameter(const char* name, std::vector<double>& member, const char* help) {
  return tie_list(add(name, Type::kReal, {}, help), member);
}

Parameter& Schema::parameter(const char* name, std::vector<std::string>& member, const char* help) {
  return tie_list(add(name, Type::kText, {}, help), member);
}

Parameter& Schema::parameter(const char* name, Value& member, const char* help) {
  return tie(add(name, Type::kAny, member, help), member);
}

Parameter& Schema::methods(const char* name, MethodParts& member, const char* help) {
  Parameter& added = add(name, Type::kAny, Value::list(), help);
  added.methods = &member;
  return added;
}

const Parameter* Schema::find(std::string_view name) const {
  const auto found = std::ranges::find(parameters_, name, &Parameter::name);
  return found == parameters_.end() ? nullptr : &*found;
}

Parameter& Schema::add(const char* name, Type type, Value fallback, const char* help) {
  std::erase_if(parameters_,
                [&](const Parameter& each) { return each.is_overridable && each.name == name; });
  if (find(name) != nullptr || std::string_view(name) == "use") {
    throw std::logic_error(std::string("the parameter name '") + name + "' is taken");
  }
  Parameter& added = parameters_.emplace_back();
  added.name = name;
  added.help = help;
  added.type = type;
  added.default_value = std::move(fallback);
  return added;
}

Parameter& Schema::add_slot(const char* name, const char* interface, const char* fallback,
                            const char* help) {
  Parameter& added = add(name, Type::kSlot, parse_yaml(fallback, ""), help);
  added.interface = interface;
  return added;
}

}  // namespace gromlet
