#include <algorithm>
#include <cmath>
#include <gromlet/value.hpp>
#include <gromlet/words.hpp>

namespace gromlet {

Value::Value() = default;
Value::Value(bool boolean) : kind_(Kind::kBoolean), spelling_(boolean ? "true" : "false") {}
Value::Value(double real) : kind_(Kind::kReal), spelling_(format_real(real)) {}
Value::Value(long integer) : kind_(Kind::kInteger), spelling_(std::to_string(integer)) {}
Value::Value(int integer) : Value(static_cast<long>(integer)) {}
Value::Value(unsigned long integer) : Value(static_cast<long>(integer)) {}
Value::Value(std::string text) : kind_(Kind::kText), spelling_(std::move(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value Value::list() {
  Value value;
  value.kind_ = Kind::kList;
  return value;
}

Value Value::map() { return map({}); }

Value Value::map(std::vector<Member> members) {
  Value value;
  value.kind_ = Kind::kMap;
  value.members_ = std::move(members);
  return value;
}

Value Value::scalar(std::string_view spelling) {
  const std::string lower = lowercase(spelling);
  if (lower.empty() || lower == "null" || lower == "~") {
    return {};
  }
  Value value{std::string(spelling)};
  if (lower == "true" || lower == "false") {
    value.kind_ = Kind::kBoolean;
  } else if (parse_integer(spelling)) {
    value.kind_ = Kind::kInteger;
  } else if (const auto real = parse_real(spelling); real && std::isfinite(*real)) {
    value.kind_ = Kind::kReal;
  }
  return value;
}

void Value::fail(const std::string& expected) const {
  throw InputError(where, "expected " + expected + ", found " + brief());
}

bool Value::boolean() const {
  if (kind_ != Kind::kBoolean) {
    fail("true or false");
  }
  return lowercase(spelling_) == "true";
}

long Value::integer() const {
  if (kind_ != Kind::kInteger) {
    fail("a whole number");
  }
  return parse_integer(spelling_).value();
}

double Value::real() const {
  if (!is_number()) {
    fail("a number");
  }
  return parse_real(spelling_).value();
}

const std::string& Value::text() const {
  if (!is_scalar()) {
    fail("text");
  }
  return spelling_;
}

const Value* Value::find(std::string_view key) const {
  const auto found = std::ranges::find(members_, key, &Member::key);
  return found == members_.end() ? nullptr : &found->value;
}

Value* Value::find(std::string_view key) {
  const auto found = std::ranges::find(members_, key, &Member::key);
  return found == members_.end() ? nullptr : &found->value;
}

const Value& Value::at(std::string_view key) const {
  const Value* found = find(key);
  if (found == nullptr) {
    throw InputError(where, in_quotes(key) + " is missing");
  }
  return *found;
}

Value& Value::set(const std::string& key, Value value) {
  if (Value* present = find(key)) {
    return *present = std::move(value);
  }
  kind_ = Kind::kMap;
  const Location place = value.where;
  return members_.emplace_back(Member{key, std::move(value), place}).value;
}

Value Value::take(std::string_view key) {
  const auto found = std::ranges::find(members_, key, &Member::key);
  if (found == members_.end()) {
    return {};
  }
  Value taken = std::move(found->value);
  members_.erase(found);
  return taken;
}

void Value::append(Value item) {
  kind_ = Kind::kList;
  items_.push_back(std::move(item));
}

std::string Value::brief() const {
  if (is_null()) {
    return "nothing";
  }
  if (is_scalar()) {
    return is_text() ? in_quotes(spelling_) : spelling_;
  }
  std::vector<std::string> parts;
  for (const Value& item : items_) {
    parts.push_back(item.brief());
  }
  for (const Member& member : members_) {
    parts.push_back(member.key + ": " + member.value.brief());
  }
  return is_list() ? "[" + join(parts) + "]" : "{" + join(parts) + "}";
}

}  // namespace gromlet
