#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/formats/records.hpp>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>
#include <unordered_set>

#include "missing.hpp"

namespace gromlet::formats {

using Keys = std::initializer_list<std::string_view>;
using FieldTest = std::function<bool(const Field&)>;

inline Index count_distinct(const Field& field) {
  return std::ssize(std::unordered_set<std::string_view>(field.values.begin(), field.values.end()));
}

/// Whether its name is one of `keys`, with or without a number after it.
inline bool is_numbered(const Field& field, Keys keys) {
  std::string key = name_key(field.name);
  key.erase(key.find_last_not_of("0123456789") + 1);
  return std::ranges::find(keys, key) != keys.end();
}

inline bool is_all_numeric(const Field& field) {
  return std::ranges::all_of(field.values,
                             [](auto& value) { return is_missing(value) || looks_numeric(value); });
}

/// Hands out the fields of graphs, of nodes or of edges.
class Picker {
 public:
  Picker(const FieldTable& table, std::string kind, std::string path)
      : table_(table), kind_(std::move(kind)), path_(std::move(path)) {}

  /// Null for auto and none.
  const Field* requested(const std::string& name, const char* setting) {
    return name == "auto" || name == "none" ? nullptr : take_named(name, setting);
  }

  /// Among several names, auto and none are names like any other.
  std::vector<const Field*> requested(const std::vector<std::string>& names, const char* setting) {
    std::vector<const Field*> fields;
    fields.reserve(names.size());
    for (const std::string& name : names) {
      fields.push_back(names.size() == 1 ? requested(name, setting) : take_named(name, setting));
    }
    std::erase(fields, nullptr);
    return fields;
  }

  const Field* take_named(const std::string& name, const char* setting) {
    const auto& fields = table_.fields();
    auto found = std::ranges::find(fields, name, &Field::name);
    if (found == fields.end()) {
      found =
          std::ranges::find(fields, name_key(name), [](auto& each) { return name_key(each.name); });
    }
    if (found == fields.end()) {
      std::vector<std::string> names;
      std::ranges::transform(fields, std::back_inserter(names), &Field::name);
      throw InputError({path_}, fmt::format("'{}' names {}, but no {} has that field{}", setting,
                                            in_quotes(name), kind_, suggestion(name, names)));
    }
    return take(&*found);
  }

  /// The fields that are still free and pass the test.
  std::vector<const Field*> free(const FieldTest& test) const {
    std::vector<const Field*> fields;
    for (const Field& field : table_.fields()) {
      if (field.hint != Hint::kOnRequest && !taken_.contains(&field) && test(field)) {
        fields.push_back(&field);
      }
    }
    return fields;
  }

  /// In the order of their names, so that the order in the file does not change the features.
  std::vector<const Field*> take_all(const FieldTest& test) {
    std::vector<const Field*> fields = free(test);
    std::ranges::sort(fields, natural_less, [](auto* field) { return name_key(field->name); });
    taken_.insert(fields.begin(), fields.end());
    return fields;
  }

  /// The free field with the earliest of these names that passes the test.
  const Field* take_first(Keys keys, const FieldTest& test = nullptr) {
    for (const std::string_view key : keys) {
      const auto fields =
          free([&](auto& field) { return name_key(field.name) == key && (!test || test(field)); });
      if (!fields.empty()) {
        return take(fields.front());
      }
    }
    return nullptr;
  }

  const Field* take_only(const FieldTest& test) {
    const auto fields = free(test);
    return fields.size() == 1 ? take(fields.front()) : nullptr;
  }

  const Field* take(const Field* field) {
    taken_.insert(field);
    return field;
  }

  void report_ignored(GraphSink& sink) const {
    constexpr std::size_t kMostShown = 30;
    std::vector<std::string> names;
    for (const Field& field : table_.fields()) {
      if (!taken_.contains(&field) && field.name != kFileField && field.name != kFolderField) {
        names.push_back(field.name);
      }
    }
    if (const std::size_t count = names.size(); count > kMostShown) {
      names.resize(kMostShown);
      names.push_back(fmt::format("and {} more", count - kMostShown));
    }
    if (!names.empty()) {
      sink.record("ignored " + kind_ + " fields", join(names));
    }
  }

 private:
  const FieldTable& table_;
  std::string kind_;
  std::string path_;
  std::unordered_set<const Field*> taken_;
};

}  // namespace gromlet::formats
