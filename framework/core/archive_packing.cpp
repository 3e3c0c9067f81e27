// An archive as doubles. Integers and texts become small whole numbers, not raw bits, so that an
// executor may carry them in any way that keeps a double's value.

#include <gromlet/archive.hpp>
#include <gromlet/words.hpp>
#include <ranges>

namespace gromlet {
namespace {

constexpr std::int64_t kHalf = std::int64_t{1} << 32;

struct Packer {
  void put(double number) { packed.push_back(number); }
  void put(std::int64_t integer) {
    const std::int64_t high = integer / kHalf;
    packed.insert(packed.end(), {1.0 * high, 1.0 * (integer % kHalf)});
  }
  void put(char letter) { packed.push_back(letter); }
  void put(const Archive::Array& array) {
    put(array.shape);
    put(array.values);
  }
  template <class Item>
  void put(const std::pair<const std::string, Item>& named) {
    put(named.first);
    put(named.second);
  }
  void put(const Value::Member& member) {
    put(member.key);
    put(member.value);
  }
  void put(const Value& value) {
    packed.push_back(static_cast<int>(value.kind()));
    put(value.is_scalar() ? value.text() : std::string());
    put(value.items());
    put(value.members());
  }
  void put(const std::ranges::range auto& items) {
    packed.push_back(items.size());
    for (const auto& item : items) {
      put(item);
    }
  }

  std::vector<double> packed;
};

struct Unpacker {
  double next() {
    if (rest.empty()) {
      throw std::logic_error("these numbers did not come from Archive::packed()");
    }
    const double number = rest.front();
    rest = rest.subspan(1);
    return number;
  }
  void take(double& number) { number = next(); }
  void take(std::int64_t& integer) {
    integer = static_cast<std::int64_t>(next()) * kHalf;
    integer += static_cast<std::int64_t>(next());
  }
  void take(char& letter) { letter = static_cast<char>(next()); }
  void take(Archive::Array& array) {
    take(array.shape);
    take(array.values);
  }
  template <class Item>
  void take(std::map<std::string, Item>& named) {
    for (auto left = static_cast<Index>(next()); left > 0; --left) {
      std::string name;
      take(name);
      take(named[name]);
    }
  }
  void take(Value::Member& member) {
    take(member.key);
    take(member.value);
  }
  void take(Value& value) {
    const auto kind = static_cast<Value::Kind>(next());
    std::string spelling;
    take(spelling);
    if (kind == Value::Kind::kList || kind == Value::Kind::kMap) {
      value = kind == Value::Kind::kList ? Value::list() : Value::map();
    } else if (kind == Value::Kind::kReal) {
      value = parse_real(spelling).value_or(0);
    } else {
      value = kind == Value::Kind::kText ? Value(spelling) : Value::scalar(spelling);
    }
    take(value.items());
    take(value.members());
  }
  void take(std::ranges::range auto& items) {
    items.resize(static_cast<std::size_t>(next()));
    for (auto& item : items) {
      take(item);
    }
  }

  std::span<const double> rest;
};

}  // namespace

std::vector<double> Archive::packed() const {
  Packer packer;
  packer.put(arrays);
  packer.put(integer_arrays);
  packer.put(text_arrays);
  packer.put(values);
  return std::move(packer.packed);
}

Archive Archive::unpacked(std::span<const double> packed) {
  Archive archive;
  Unpacker unpacker{packed};
  unpacker.take(archive.arrays);
  unpacker.take(archive.integer_arrays);
  unpacker.take(archive.text_arrays);
  unpacker.take(archive.values);
  return archive;
}

}  // namespace gromlet
