#include <algorithm>
#include <gromlet/rows.hpp>
#include <gromlet/text.hpp>

namespace gromlet {
namespace {

bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

/// "1 2", or "a b {...": the blanks are the real separators, whatever follows.
bool is_parted_by_blanks(std::string_view field) {
  const std::size_t blank = field.find(' ');
  const std::string_view rest = trim(field.substr(std::min(blank, field.size())));
  return field.find(" {") != std::string_view::npos ||
         (parse_real(field.substr(0, blank)) && parse_real(rest.substr(0, rest.find(' '))));
}

/// The length of the "(0, 1)" that starts `text`, if a blank or the line's end follows; else 0.
/// networkx names the nodes of grids and products so.
std::size_t tuple_length(std::string_view text) {
  if (!text.starts_with('(')) {
    return 0;
  }
  int depth = 0;
  for (std::size_t at = 0; at < text.size() && !ends_line(text[at]); ++at) {
    depth += (text[at] == '(' ? 1 : 0) - (text[at] == ')' ? 1 : 0);
    if (depth == 0) {
      const bool ends = at + 1 == text.size() || text[at + 1] == ' ' || text[at + 1] == '\t' ||
                        ends_line(text[at + 1]);
      return ends ? at + 1 : 0;
    }
  }
  return 0;
}

/// The share of the first rows that `separator` parts.
double share_parted(std::string_view text, char separator) {
  constexpr int kSample = 200;
  int seen = 0;
  int parted = 0;
  try {
    for (Rows rows(text, separator, ""); seen < kSample;) {
      if (rows.skip_line_starting("#%")) {
        continue;
      }
      if (!rows.next()) {
        break;
      }
      const auto& fields = rows.fields();
      seen += fields.empty() ? 0 : 1;
      const bool cuts_quotes = std::ranges::any_of(fields, [](std::string_view field) {
        return std::ranges::count(field, '"') == 1 && field.find_first_of(",;\t") < field.find('"');
      });
      const bool cuts_tuple = !fields.empty() && tuple_length(rows.text()) > fields[0].size();
      parted += fields.size() > 1 && !is_parted_by_blanks(fields[0]) && !cuts_quotes && !cuts_tuple
                    ? 1
                    : 0;
    }
  } catch (const InputError&) {
    ++seen;  // An open quote: reading reports it, if this is the separator.
  }
  return parted / std::max(1.0, 1.0 * seen);
}

}  // namespace

bool Rows::separates(char letter) const {
  return letter == separator_ || (separator_ == ' ' && letter == '\t');
}

bool Rows::at_row_end() const { return rest_.empty() || ends_line(rest_[0]); }

void Rows::skip_padding() {
  while (!rest_.empty() && (rest_[0] == ' ' || (rest_[0] == '\t' && separator_ != '\t'))) {
    rest_.remove_prefix(1);
  }
}

void Rows::skip_line_end() {
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++next_line_;
}

/// Pasted text brings no-break spaces, which would make two names that look alike differ.
void Rows::add_field(std::string_view field) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  if (field.find(kNoBreakSpace) != std::string_view::npos) {
    std::string& plain = unescaped_.emplace_back();
    while (!field.empty()) {
      const bool is_space = field.starts_with(kNoBreakSpace);
      plain += is_space ? ' ' : field[0];
      field.remove_prefix(is_space ? kNoBreakSpace.size() : 1);
    }
    field = plain;
  }
  fields_.push_back(trim(field));
}

bool Rows::take_quoted() {
  std::size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close, 2) == "\"\"") {
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) {
    throw InputError({file_, next_line_}, "a quoted field is never closed; add the missing \"");
  }
  std::size_t after = close + 1;
  while (separator_ != ' ' && after < rest_.size() && rest_[after] == ' ') {
    ++after;
  }
  if (after < rest_.size() && !separates(rest_[after]) && !ends_line(rest_[after])) {
    return false;  // The quotes belong to the text, as in: "Buzz" Aldrin.
  }
  std::string_view field = rest_.substr(1, close - 1);
  next_line_ += std::ranges::count(field, '\n');
  if (field.find_first_of("\"\r") != std::string_view::npos) {
    std::string& plain = unescaped_.emplace_back();
    for (std::size_t at = 0; at < field.size(); ++at) {
      at += field[at] == '"' || field.substr(at, 2) == "\r\n" ? 1 : 0;
      plain += field[at];
    }
    field = plain;
  }
  add_field(field);
  rest_.remove_prefix(after);
  return true;
}

void Rows::take_plain() {
  const bool is_comment = separator_ == ' ' && rest_.starts_with(has_hash_names_ ? "# " : "#");
  const bool is_dictionary =
      rest_.starts_with('{') &&
      (separator_ == ' ' ||
       (rest_.starts_with("{'") && trim(Lines(rest_).next().value_or("")).ends_with('}')));
  const bool takes_line = is_comment || is_dictionary;
  std::size_t end = separator_ == ' ' ? tuple_length(rest_) : 0;
  while (end < rest_.size() && !ends_line(rest_[end]) && (takes_line || !separates(rest_[end]))) {
    ++end;
  }
  if (!is_comment) {
    add_field(rest_.substr(0, end));
  }
  rest_.remove_prefix(end);
}

bool Rows::next() {
  if (rest_.empty()) {
    return false;
  }
  fields_.clear();
  line_ = next_line_;
  const std::string_view start = rest_;
  for (skip_padding(); !at_row_end(); skip_padding()) {
    if (rest_[0] != '"' || !take_quoted()) {
      take_plain();
    }
    rest_.remove_prefix(at_row_end() ? 0 : 1);
  }
  row_ = start.substr(0, start.size() - rest_.size());
  skip_line_end();
  while (!fields_.empty() && fields_.back().empty()) {
    fields_.pop_back();
  }
  return true;
}

bool Rows::next_integers(std::span<long> numbers) {
  constexpr long kMostDigits = 18;
  const char* at = rest_.data();
  const char* const end = at + rest_.size();
  for (long& number : numbers) {
    if (&number != numbers.data()) {
      if (at == end || *at != separator_) {
        return false;
      }
      at += end - at > 1 && at[1] == ' ' ? 2 : 1;
    }
    const char* const first = at;
    long value = 0;
    for (; at != end && *at >= '0' && *at <= '9' && at - first < kMostDigits; ++at) {
      value = 10 * value + (*at - '0');
    }
    if (at == first) {
      return false;
    }
    number = value;
  }
  if (at != end && !ends_line(*at)) {
    return false;
  }
  line_ = next_line_;
  rest_.remove_prefix(at - rest_.data());
  skip_line_end();
  return true;
}

bool Rows::skip_line_starting(std::string_view marks) {
  if (rest_.empty() || marks.find(rest_[0]) == std::string_view::npos) {
    return false;
  }
  row_ = rest_.substr(0, std::ranges::find_if(rest_, ends_line) - rest_.begin());
  rest_.remove_prefix(row_.size());
  skip_line_end();
  return true;
}

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = trim(line); !line.empty(); line = trim(line.substr(words.back().size()))) {
    const std::size_t close = line[0] == '"' ? line.find('"', 1) : line.npos;
    words.push_back(line.substr(0, close != line.npos ? close + 1 : line.find_first_of(" \t")));
  }
  return words;
}

char guess_separator(std::string_view text) {
  char best = ',';
  double highest = 0;
  // On a tie the comma loses, because it may be a decimal comma.
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (const double share = share_parted(text, separator); share > highest) {
      best = separator;
      highest = share;
    }
  }
  return highest < 0.5 && share_parted(text, ' ') > highest ? ' ' : best;
}

}  // namespace gromlet
