#pragma once

#include <concepts>
#include <gromlet/error.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gromlet {

/// A YAML or JSON tree that remembers where each part was written. Maps keep their order.
class Value {
 public:
  enum class Kind { kNull, kBoolean, kInteger, kReal, kText, kList, kMap };
  struct Member;

  Value();
  Value(bool boolean);
  Value(double real);
  Value(long integer);
  Value(int integer);
  Value(unsigned long integer);
  Value(std::string text);
  Value(const char* text);
  template <class T>
  Value(const std::vector<T>& items) : Value(list()) {
    for (const T& item : items) {
      append(item);
    }
  }
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  static Value list();
  static Value map();
  static Value map(std::vector<Member> members);
  /// Reads an unquoted scalar: null, true, false, a number, or else text.
  static Value scalar(std::string_view spelling);

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::kNull; }
  bool is_number() const { return kind_ == Kind::kInteger || kind_ == Kind::kReal; }
  bool is_text() const { return kind_ == Kind::kText; }
  bool is_list() const { return kind_ == Kind::kList; }
  bool is_map() const { return kind_ == Kind::kMap; }
  bool is_scalar() const { return !is_null() && !is_list() && !is_map(); }

  /// These throw InputError for a value of another kind.
  bool boolean() const;
  long integer() const;
  double real() const;
  /// Any scalar, as it was spelled.
  const std::string& text() const;

  /// Empty unless it is a list, or a map.
  const std::vector<Value>& items() const { return items_; }
  std::vector<Value>& items() { return items_; }
  const std::vector<Member>& members() const { return members_; }
  std::vector<Member>& members() { return members_; }

  const Value* find(std::string_view key) const;
  Value* find(std::string_view key);
  /// Throws InputError if the key is missing.
  const Value& at(std::string_view key) const;
  Value& set(const std::string& key, Value value);
  /// Removes the key and returns what it held, or null.
  Value take(std::string_view key);
  void append(Value item);

  /// One line for messages: 'text', 1.5, [1, 2], {a: 1}.
  std::string brief() const;

  Location where;

 private:
  [[noreturn]] void fail(const std::string& expected) const;

  Kind kind_ = Kind::kNull;
  std::string spelling_;
  std::vector<Value> items_;
  std::vector<Member> members_;
};

struct Value::Member {
  std::string key;
  Value value;
  Location where = {};  ///< Of the key.
};

}  // namespace gromlet
