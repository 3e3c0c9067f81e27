#include "gml_parser.hpp"

#include <algorithm>
#include <gromlet/text.hpp>

#include "entities.hpp"

namespace gromlet::formats {
namespace {

class GmlParser {
 public:
  GmlParser(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {}

  void read_members(Tree& map, int depth) {
    map.kind = Tree::Kind::kMap;
    if (depth > kDeepestNesting) {
      fail(line_, too_deep());
    }
    for (skip_blanks(); !rest_.empty() && rest_[0] != ']'; skip_blanks()) {
      Tree& member = map.children.emplace_back();
      member.line = line_;
      member.key = take_key();
      read_value(member, depth);
      // networkx starts a list of one value with this marker.
      if (member.text == "_networkx_list_start") {
        map.children.pop_back();
      }
    }
    if (rest_.empty() && depth > 0) {
      fail(map.line,
           "the '[' of " + in_quotes(map.key) + " is never closed; is the file cut short?");
    }
    if (!rest_.empty() && depth == 0) {
      fail(line_, "this ']' closes nothing; remove it");
    }
    advance(rest_.empty() ? 0 : 1);
  }

 private:
  [[noreturn]] void fail(long line, const std::string& message) const {
    throw InputError({file_, line}, message);
  }

  std::string_view advance(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    for (std::size_t at = 0; at < taken.size(); ++at) {
      line_ += taken[at] == '\n' || (taken[at] == '\r' && rest_.substr(at, 2) != "\r\n") ? 1 : 0;
    }
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_blanks() {
    for (advance(rest_.find_first_not_of(" \t\r\n")); rest_.starts_with('#');) {
      advance(rest_.find_first_of("\r\n"));
      advance(rest_.find_first_not_of(" \t\r\n"));
    }
  }

  std::string_view take_word() { return advance(rest_.find_first_of(" \t\r\n[]\"")); }

  std::string take_key() {
    const std::string_view key = take_word();
    if (key.empty() || std::string_view("0123456789+-.").find(key[0]) != key.npos) {
      fail(line_, "expected a key, found " + in_quotes(key.empty() ? rest_.substr(0, 20) : key) +
                      "; text with blanks needs quotes, and each key one value");
    }
    return std::string(key);
  }

  void read_value(Tree& member, int depth) {
    skip_blanks();
    if (rest_.empty() || rest_[0] == ']') {
      fail(member.line, "the key " + in_quotes(member.key) + " has no value");
    }
    if (rest_[0] == '[') {
      advance(1);
      read_members(member, depth + 1);
    } else if (rest_[0] == '"') {
      const std::size_t close = rest_.find('"', 1);
      if (close == rest_.npos) {
        fail(line_, "a quoted text is never closed; add the missing \"");
      }
      member.text = without_entities(advance(close + 1).substr(1, close - 1));
    } else {
      member.text = take_word();
    }
  }

  std::string_view rest_;
  std::string file_;
  long line_ = 1;
};

}  // namespace

Tree parse_gml(std::string_view text, const std::string& file) {
  Tree root;
  GmlParser(text, file).read_members(root, 0);
  return root;
}

}  // namespace gromlet::formats
