#include "host/plan/mistakes.hpp"

#include <algorithm>
#include <gromlet/text.hpp>

namespace gromlet::host {

void Mistakes::add(const Location& where, const std::string& message) {
  found_.emplace(where.file, where.line, where.column, where.prefix(message));
  ++count_;
}

void Mistakes::check_keys(const Value& map, std::span<const std::string> known,
                          const std::string& lead) {
  for (const Value::Member& member : map.members()) {
    if (std::ranges::find(known, member.key) == known.end()) {
      add(member.where, lead + " " + in_quotes(member.key) +
                            (known.empty() ? "; it takes none" : suggestion(member.key, known)));
    }
  }
}

void Mistakes::throw_if_any() const {
  std::vector<std::string> lines;
  for (const auto& mistake : found_) {
    lines.push_back(std::get<3>(mistake));
  }
  if (!lines.empty()) {
    throw InputError(join(lines, "\n"));
  }
}

}  // namespace gromlet::host
