#include <algorithm>
#include <cmath>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

/// Typographic minus signs become '-', and the marks that only ever part thousands become '_'.
std::string plain_spelling(std::string_view text) {
  constexpr std::pair<std::string_view, char> kSigns[] = {
      {"\u2212", '-'}, {"\u00A0", '_'}, {"\u202F", '_'}, {"\u2019", '_'}, {"'", '_'}, {" ", '_'}};
  std::string plain;
  while (!text.empty()) {
    const auto* sign =
        std::ranges::find_if(kSigns, [&](auto& each) { return text.starts_with(each.first); });
    plain += sign == std::end(kSigns) ? text[0] : sign->second;
    text.remove_prefix(sign == std::end(kSigns) ? 1 : sign->first.size());
  }
  return plain;
}

/// As a number whose decimal mark is `mark`. Any other mark must stand between thousands.
std::optional<double> parse_with_mark(std::string_view text, char mark) {
  std::string plain = plain_spelling(text);
  std::ranges::replace(plain, mark == '.' ? ',' : '.', '_');
  std::ranges::replace(plain, mark, '.');
  const std::size_t start = plain.starts_with('-') || plain.starts_with('+') ? 1 : 0;
  const std::size_t end = std::min(plain.find('.'), plain.size());
  if (plain.find('_') != std::string::npos) {
    if (plain.rfind('_') > end || plain[start] == '0' || plain[start] == '_' ||
        plain.find_first_of("eE") != std::string::npos) {
      return std::nullopt;
    }
    for (std::size_t at = start; at < end; ++at) {
      if ((plain[at] == '_') != ((end - at) % 4 == 0)) {
        return std::nullopt;
      }
    }
    std::erase(plain, '_');
  }
  return parse_real(plain);
}

}  // namespace

void Numbers::declare(Schema& schema, std::string& setting) {
  schema.parameter("decimal", setting, "The decimal mark. auto tells it from each column.")
      .one_of({"auto", "point", "comma"});
}

Numbers::Numbers(const std::string& setting) {
  if (setting != "auto") {
    mark_ = setting == "comma" ? ',' : '.';
  }
}

void Numbers::observe(std::string_view text) {
  if (mark_ == 0 && text.find_first_of(".,") != std::string_view::npos) {
    const bool fits_point = parse_with_mark(text, '.').has_value();
    if (fits_point != parse_with_mark(text, ',').has_value()) {
      mark_ = fits_point ? '.' : ',';
    }
  }
}

std::optional<double> Numbers::parse(std::string_view text) const {
  if (mark_ == ',') {
    return parse_with_mark(text, ',');
  }
  if (const auto plain = parse_real(text)) {
    return plain;
  }
  const bool is_ambiguous = mark_ == 0 && text.find(',') != std::string_view::npos;
  return is_ambiguous ? std::nullopt : parse_with_mark(text, '.');
}

std::string Numbers::complaint(std::string_view text) const {
  if (!looks_numeric(text)) {
    return "expected a number, found " + in_quotes(text);
  }
  return in_quotes(text) + (mark_ == 0
                                ? " may have a decimal comma, or a comma between thousands; set "
                                  "'decimal' to comma or point"
                                : std::string(" does not fit the column's decimal mark '") + mark_ +
                                      "'; use one mark throughout, or check 'decimal'");
}

void WholeNumbers::observe(std::string_view text) {
  if (text.find('.') != std::string_view::npos) {
    has_fraction_ = has_fraction_ || is_fraction(text);
  } else {
    has_bare_ = has_bare_ || parse_integer(text);
  }
}

std::string_view WholeNumbers::plain(std::string_view text) const {
  const std::size_t point = text.find_last_not_of('0');
  const bool is_dotted =
      point != std::string_view::npos && text[point] == '.' && parse_integer(text.substr(0, point));
  return is_dotted && has_bare_ && !has_fraction_ ? text.substr(0, point) : text;
}

bool is_fraction(std::string_view text) {
  if (text.find_first_of(".,eE") == std::string_view::npos) {
    return false;
  }
  std::optional<double> number = parse_real(text);
  if (!number && !parse_with_mark(text, '.')) {
    number = parse_with_mark(text, ',');
  }
  return number && std::isfinite(*number) && *number != std::floor(*number);
}

bool looks_numeric(std::string_view text) {
  return parse_real(text) || parse_with_mark(text, '.') || parse_with_mark(text, ',');
}

}  // namespace gromlet::formats
