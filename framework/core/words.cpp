#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <gromlet/words.hpp>
#include <numeric>

namespace gromlet {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') {
    text.remove_prefix(1);
  }
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return number;
}

/// Removes and returns the leading digits, without their leading zeros.
std::string_view take_digits(std::string_view& text) {
  std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

int compare_by_runs(std::string_view left, std::string_view right) {
  while (!left.empty() && !right.empty()) {
    if (is_digit(left[0]) && is_digit(right[0])) {
      const std::string_view first = take_digits(left);
      const std::string_view second = take_digits(right);
      if (first != second) {
        return std::pair(first.size(), first) < std::pair(second.size(), second) ? -1 : 1;
      }
    } else if (left[0] != right[0]) {
      return left.compare(right);
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.compare(right);
}

/// Edits, with a swap of neighbouring letters as one.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> older(to.size() + 1);
  std::vector<std::size_t> last(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) {
    return std::nullopt;
  }
  std::size_t end = 0;
  while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') {
    ++end;
  }
  const std::string_view line = rest_.substr(0, end);
  rest_.remove_prefix(end);
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++number_;
  return line;
}

std::string_view trim(std::string_view text) {
  const auto is_blank = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
  };
  while (!text.empty() && is_blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return result;
}

std::string join(std::span<const std::string> words, std::string_view separator) {
  std::string result;
  for (const std::string& word : words) {
    result.append(&word == words.data() ? "" : separator).append(word);
  }
  return result;
}

std::string counted(long count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string result = "'";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool starts_character = (byte & 0xC0U) != 0x80U;
    if (result.size() > kLongest && starts_character) {
      return result + "...'";
    }
    result += byte < ' ' || byte == 0x7F ? '?' : letter;
  }
  return result + "'";
}

std::optional<double> parse_real(std::string_view text) { return parse_number<double>(text); }
std::optional<long> parse_integer(std::string_view text) { return parse_number<long>(text); }

std::string format_real(double value) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
}

bool natural_less(std::string_view left, std::string_view right) {
  const auto key = [](std::string_view text) {
    const auto number = parse_real(text);
    return number && !std::isnan(*number) ? std::pair(0, *number) : std::pair(1, 0.0);
  };
  if (const auto first = key(left), second = key(right); first != second) {
    return first < second;
  }
  const int order = compare_by_runs(left, right);
  return order != 0 ? order < 0 : left < right;
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
  if (known.empty()) {
    return "";
  }
  const std::string lower = lowercase(word.substr(0, 100));
  const auto distance = [&](const std::string& other) {
    return edit_distance(lower, lowercase(other));
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(1, lower.size() / 3)) {
    return "; did you mean " + in_quotes(nearest) + "?";
  }
  return "; choose from " + join(known);
}

}  // namespace gromlet
