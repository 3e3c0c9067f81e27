#include "host/plan/variation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gromlet::host {
namespace {

constexpr std::size_t kMostVariants = 10'000;

bool is_variation(const Value& value) {
  return value.find("sweep") != nullptr || value.find("tune") != nullptr;
}

/// The first `{keyword: ...}` in reading order. Its path is appended to `path`.
Value* find_variation(Value& tree, const std::string& keyword, std::string& path) {
  if (tree.find(keyword) != nullptr) {
    return &tree;
  }
  const std::size_t length = path.size();
  const auto descend = [&](Value& child, const std::string& step) {
    path.resize(length);
    path += (length == 0 ? "" : ".") + step;
    return find_variation(child, keyword, path);
  };
  for (Value::Member& member : tree.members()) {
    if (Value* found = descend(member.value, member.key)) {
      return found;
    }
  }
  for (std::size_t i = 0; i < tree.items().size(); ++i) {
    if (Value* found = descend(tree.items()[i], std::to_string(i))) {
      return found;
    }
  }
  return nullptr;
}

/// `choice` without the members that vary further, since those get paths of their own.
Value fixed_part(Value choice, const std::string& keyword) {
  if (choice.find(keyword) != nullptr) {
    return choice;
  }
  std::erase_if(choice.members(),
                [&](const Value::Member& member) { return member.value.find(keyword) != nullptr; });
  for (Value::Member& member : choice.members()) {
    member.value = fixed_part(member.value, keyword);
  }
  for (Value& item : choice.items()) {
    item = fixed_part(item, keyword);
  }
  const Value* use = choice.find("use");
  return use != nullptr && choice.members().size() == 1 ? *use : choice;
}

}  // namespace

std::vector<Variant> expand(const Value& tree, const std::string& keyword,
                            const std::string& prefix, Mistakes& mistakes) {
  std::vector<Variant> done;
  std::vector<Variant> open = {{tree, Value::map()}};
  while (!open.empty()) {
    Variant variant = std::move(open.back());
    open.pop_back();
    std::string path = prefix;
    Value* place = find_variation(variant.tree, keyword, path);
    if (place == nullptr) {
      done.push_back(std::move(variant));
      continue;
    }
    const Value variation = *place;
    const std::vector<Value>& choices = variation.at(keyword).items();
    if (choices.empty() || variation.members().size() > 1) {
      mistakes.add(variation.where,
                   fmt::format("expected {{{}: [VALUE, ...]}} and nothing beside it, but found {}",
                               keyword, variation.brief()));
      return {};
    }
    if (done.size() + open.size() + choices.size() > kMostVariants) {
      mistakes.add(variation.where,
                   fmt::format("'{}' makes more than {} combinations; list fewer values", keyword,
                               kMostVariants));
      return {};
    }
    for (auto choice = choices.rbegin(); choice != choices.rend(); ++choice) {
      *place = *choice;
      variant.choices.set(path, fixed_part(*choice, keyword));
      open.push_back(variant);
    }
  }
  return done;
}

bool varies(const Value& tree) {
  return is_variation(tree) || std::ranges::any_of(tree.items(), varies) ||
         std::ranges::any_of(tree.members(), varies, &Value::Member::value);
}

Value with_variations(Value resolved, const Value& original) {
  if (!varies(original)) {
    return resolved;
  }
  // Where the component itself varies, one variant's defaults do not hold for the others.
  const Value* use = original.find("use");
  if (is_variation(original) || (use != nullptr && varies(*use)) ||
      resolved.kind() != original.kind()) {
    return original;
  }
  for (const Value::Member& member : original.members()) {
    if (varies(member.value)) {
      const Value* filled = resolved.find(member.key);
      resolved.set(member.key,
                   filled != nullptr ? with_variations(*filled, member.value) : member.value);
    }
  }
  for (std::size_t i = 0; i < std::min(original.items().size(), resolved.items().size()); ++i) {
    resolved.items()[i] = with_variations(resolved.items()[i], original.items()[i]);
  }
  return resolved;
}

}  // namespace gromlet::host
