#include "core/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <gromlet/words.hpp>
#include <sstream>

namespace gromlet {
namespace {

constexpr int kDeepestNesting = 64;
constexpr long kMostValues = 100'000;

std::string too_deep() {
  return fmt::format("nested more than {} deep; does an alias contain itself?", kDeepestNesting);
}

/// Copies yaml-cpp's nodes into Values, closing the holes that it leaves open.
class Converter {
 public:
  explicit Converter(std::string file) : file_(std::move(file)) {}

  Location place(const YAML::Mark& mark) const { return {file_, mark.line + 1, mark.column + 1}; }

  Value convert(const YAML::Node& node, int depth = 0) {
    const Location where = place(node.Mark());
    if (depth > kDeepestNesting) {
      throw InputError(where, too_deep());
    }
    if (++values_ > kMostValues) {
      throw InputError(where,
                       fmt::format("more than {} values, once aliases are expanded", kMostValues));
    }
    Value value;
    if (node.IsScalar()) {
      value = convert_scalar(node, where);
    } else if (node.IsSequence()) {
      value = Value::list();
      for (const YAML::Node& item : node) {
        value.append(convert(item, depth + 1));
      }
    } else if (node.IsMap()) {
      value = convert_map(node, depth);
    }
    value.where = where;
    return value;
  }

 private:
  /// yaml-cpp tags a plain scalar "?", a quoted one "!", and leaves the others to us.
  static Value convert_scalar(const YAML::Node& node, const Location& where) {
    const std::string_view tag = node.Tag();
    const std::string_view type =
        tag.starts_with("tag:yaml.org,2002:") ? tag.substr(tag.rfind(':') + 1) : tag;
    if (type == "null") {
      return {};
    }
    if (type != "?" && type != "float" && type != "int" && type != "bool") {
      return node.Scalar();
    }
    Value value = Value::scalar(node.Scalar());
    const bool fits = type == "float" ? value.is_number()
                                      : value.kind() == (type == "int" ? Value::Kind::kInteger
                                                                       : Value::Kind::kBoolean);
    if (type != "?" && !fits) {
      throw InputError(where, fmt::format("{} is no !!{}", in_quotes(node.Scalar()), type));
    }
    return value;
  }

  Value convert_map(const YAML::Node& node, int depth) {
    Value map = Value::map();
    for (const auto& pair : node) {
      const Location where = place(pair.first.Mark());
      if (!pair.first.IsScalar()) {
        throw InputError(where, "a key must be a word");
      }
      const std::string& key = pair.first.Scalar();
      if (map.find(key) != nullptr) {
        throw InputError(where, "the key " + in_quotes(key) + " is repeated; keep one");
      }
      Value value = convert(pair.second, depth + 1);
      if (value.is_null()) {
        value.where = where;  // yaml-cpp places an empty value on the next line.
      }
      map.members().push_back({key, std::move(value), where});
    }
    merge_into(map, map.take("<<"));
    return map;
  }

  static void merge_into(Value& map, const Value& merged) {
    if (merged.is_scalar()) {
      throw InputError(merged.where, "'<<' takes a map, or a list of maps");
    }
    for (const Value& item : merged.items()) {
      merge_into(map, item);
    }
    for (const Value::Member& member : merged.members()) {
      if (map.find(member.key) == nullptr) {
        map.members().push_back(member);
      }
    }
  }

  std::string file_;
  long values_ = 0;
};

/// With LF for every line end. yaml-cpp misreads a lone CR, and gives no reason for bad indents.
std::string with_plain_lines(const std::string& text, const std::string& file) {
  std::string plain;
  for (Lines lines(text); const auto line = lines.next();) {
    const std::size_t indent = std::min(line->find_first_not_of(' '), line->size());
    if (line->substr(indent).starts_with("\u00A0")) {
      throw InputError({file, lines.number(), static_cast<long>(indent) + 1},
                       "a no-break space, as web pages have; indent with plain spaces");
    }
    plain.append(*line).append("\n");
  }
  return text.ends_with('\n') || plain.empty() ? plain : plain.substr(0, plain.size() - 1);
}

/// Tabs are fine inside brackets, so they are blamed only once parsing has failed.
void blame_tabs(const std::string& text, const Location& failure) {
  for (Lines lines(text); const auto line = lines.next();) {
    const std::size_t indent = line->find_first_not_of(' ');
    if (std::abs(lines.number() - failure.line) <= 1 && !trim(*line).empty() &&
        (*line)[indent] == '\t') {
      throw InputError({failure.file, lines.number(), static_cast<long>(indent) + 1},
                       "a tab, which YAML does not allow here; indent with spaces");
    }
  }
}

/// Notes where a document starts and whether it holds anything.
struct DocumentScout final : YAML::EventHandler {
  using Text = const std::string&;
  using Place = const YAML::Mark&;
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(Place mark) override { start = mark; }
  void OnDocumentEnd() override {}
  void OnNull(Place /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnAlias(Place /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnScalar(Place mark, Text /*tag*/, YAML::anchor_t /*anchor*/, Text /*value*/) override {
    note(mark);
  }
  void OnSequenceStart(Place mark, Text /*tag*/, YAML::anchor_t /*anchor*/,
                       Style /*style*/) override {
    note(mark);
  }
  void OnSequenceEnd() override {}
  void OnMapStart(Place mark, Text /*tag*/, YAML::anchor_t /*anchor*/, Style /*style*/) override {
    note(mark);
  }
  void OnMapEnd() override {}
  void note(Place mark) { content = content.value_or(mark); }

  YAML::Mark start;
  std::optional<YAML::Mark> content;
};

/// In place of YAML::LoadAll(), which finds documents without end at a stray comma.
std::optional<YAML::Mark> second_document(const std::string& text) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  DocumentScout scout;
  parser.HandleNextDocument(scout);
  scout.content.reset();
  for (int last = scout.start.pos; !scout.content && parser.HandleNextDocument(scout);
       last = scout.start.pos) {
    if (scout.start.pos == last) {
      return scout.start;
    }
  }
  return scout.content;
}

void emit(YAML::Emitter& out, const Value& value) {
  if (value.is_map()) {
    const bool is_short =
        value.members().size() <= 1 &&
        std::ranges::all_of(value.members(), &Value::is_scalar, &Value::Member::value);
    out << (is_short ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const Value::Member& member : value.members()) {
      out << YAML::Key << member.key << YAML::Value;
      emit(out, member.value);
    }
    out << YAML::EndMap;
  } else if (value.is_list()) {
    out << (std::ranges::none_of(value.items(), &Value::is_map) ? YAML::Flow : YAML::Block)
        << YAML::BeginSeq;
    for (const Value& item : value.items()) {
      emit(out, item);
    }
    out << YAML::EndSeq;
  } else if (value.is_null()) {
    out << YAML::Null;
  } else if (value.is_text() && !Value::scalar(value.text()).is_text()) {
    out << YAML::DoubleQuoted << value.text();
  } else {
    out << value.text();
  }
}

}  // namespace

Value parse_yaml(const std::string& text, const std::string& file) {
  Converter converter(file);
  try {
    const std::string plain = with_plain_lines(text, file);
    if (const auto mark = second_document(plain)) {
      throw InputError(converter.place(*mark),
                       "a second YAML document, or a stray comma; keep one document per file");
    }
    Value value = converter.convert(YAML::Load(plain));
    value.where.file = file;
    return value;
  } catch (const YAML::Exception& error) {
    blame_tabs(text, converter.place(error.mark));
    throw InputError(converter.place(error.mark), error.msg == YAML::ErrorMsg::BAD_FILE
                                                      ? too_deep()
                                                      : "not valid YAML: " + error.msg);
  }
}

std::string to_yaml(const Value& value) {
  YAML::Emitter out;
  emit(out, value);
  return std::string(out.c_str()) + "\n";
}

std::string to_flow_yaml(const Value& value) {
  YAML::Emitter out;
  out << YAML::Flow << YAML::BeginSeq;  // Everything inside a flow list is flow too.
  emit(out, value);
  out << YAML::EndSeq;
  return std::string(trim({out.c_str() + 1, out.size() - 2}));
}

}  // namespace gromlet
