#pragma once

// Values that stand for several: {sweep: [...]} and the like.

#include "host/plan/mistakes.hpp"

namespace gromlet::host {

struct Variant {
  Value tree;     ///< With one choice in place of each variation.
  Value choices;  ///< A map from dotted paths, as --set takes them, to those choices.
};

/// Every combination of the `{keyword: [...]}` in `tree`; the last one varies fastest. Paths start
/// with `prefix`. After a mistake the list may be short or empty.
std::vector<Variant> expand(const Value& tree, const std::string& keyword,
                            const std::string& prefix, Mistakes& mistakes);

/// Whether there is a variation anywhere in `tree`.
bool varies(const Value& tree);

/// `resolved`, which has the defaults of one variant, with the variations of `original` put back.
Value with_variations(Value resolved, const Value& original);

}  // namespace gromlet::host
