#include "host/plan/source_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <gromlet/formats/foreign.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/text.hpp>
#include <sstream>

#include "core/failure.hpp"
#include "host/data/dataset.hpp"
#include "host/exec/runtime.hpp"
#include "host/plan/parameter_check.hpp"
#include "host/plugins/loader.hpp"

namespace gromlet::host {
namespace {

struct Claim {
  std::string source;
  int score = 0;
  bool has_path = false;
  bool takes_keys = false;  ///< All of those that the user gave.
  bool yields = false;      ///< See Component::yields_its_name().
};

bool is_installed(const std::filesystem::path& library) {
  std::error_code absent;
  return std::filesystem::equivalent(library.parent_path(), installed_plugin_folder(), absent);
}

/// Of every source, the surest first. `failures` gets a note on each one that throws.
std::vector<Claim> claims_on(const std::string& path, const Value& spec, const Registry& registry,
                             std::string& failures) {
  std::vector<Claim> claims;
  bool user_source_claims_it = false;
  for (const Registered& candidate : registry.of(Source::kInterface)) {
    const auto source = std::dynamic_pointer_cast<Source>(candidate.create());
    Schema schema;
    source->declare(schema);
    Claim& claim = claims.emplace_back(Claim{candidate.name, 0, schema.find("path") != nullptr});
    claim.takes_keys = std::ranges::all_of(
        spec.members(), [&](const Value::Member& key) { return schema.find(key.key) != nullptr; });
    try {
      claim.score = source->claims(path);
      claim.yields = candidate.yields_its_name;
      user_source_claims_it |= claim.score > 0 && !is_installed(candidate.library);
    } catch (const InputError&) {
      throw;
    } catch (...) {  // A faulty source must not keep the others from reading.
      failures += "\n  note: " + source->title() + " failed: " + current_message();
    }
  }
  if (user_source_claims_it) {
    std::erase_if(claims, [](const Claim& claim) { return claim.yields; });
  }
  std::ranges::stable_sort(claims, std::greater(), &Claim::score);
  return claims;
}

/// What that source makes of the data; empty if it cannot read it.
std::optional<std::string> preview(const std::string& source, Value spec,
                                   const Registry& registry) {
  spec.set("use", source);
  std::ostringstream ignored;
  Console console(ignored, {.quiet = true});
  Runtime runtime(console, 1, 0);
  try {
    DataPlan plan;
    plan.source = build_component(registry, spec, {Source::kInterface});
    return Dataset(plan, runtime).summary();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// The first of `claims`, unless another reading is as plausible.
std::string settle_among(const std::vector<Claim>& claims, const std::string& path,
                         const Value& spec, const Registry& registry) {
  std::vector<std::string> sources = {claims.front().source};
  for (const Claim& rival : std::span(claims).subspan(1)) {
    if (rival.score == Source::kPlausible) {
      sources.push_back(rival.source);
    }
  }
  if (sources.size() == 1) {
    return sources.front();
  }
  std::vector<std::string> readable;
  std::string readings;
  for (const std::string& source : sources) {
    if (const auto summary = preview(source, spec, registry)) {
      readable.push_back(source);
      readings += fmt::format("\n  'use: {}' gives {}", source, *summary);
    }
  }
  if (readable.size() > 1) {
    throw InputError({path}, "can be read in more than one way; choose one:" + readings);
  }
  return readable.empty() ? sources.front() : readable.front();
}

[[noreturn]] void refuse_unclaimed(const std::string& path, const std::vector<Claim>& claims,
                                   const std::string& failures) {
  constexpr std::size_t kMostFilesTried = 8;
  const std::vector<formats::DataFile> files = formats::files_at(path);
  for (const formats::DataFile& file :
       std::span(files).first(std::min(files.size(), kMostFilesTried))) {
    if (const auto advice = formats::foreign_format_advice(file, file.head())) {
      throw InputError({file.path()}, *advice);
    }
  }
  std::vector<std::string> names;
  for (const Claim& claim : claims) {
    if (claim.has_path) {
      names.push_back(claim.source);
    }
  }
  throw InputError(
      fmt::format("no source recognises {}; if it holds graphs, name its format with 'use' ({}){}",
                  path, join(names), failures));
}

std::string source_for_path(const std::string& path, const Value& spec, const Registry& registry) {
  std::string failures;
  std::vector<Claim> claims = claims_on(path, spec, registry, failures);
  if (!claims.empty() && claims.front().score >= formats::RecordSource::kByKeywords) {
    return claims.front().source;
  }
  // For a plain table, a key that only some sources have is evidence too.
  if (std::ranges::count(claims, true, &Claim::takes_keys) == 1) {
    return std::ranges::find(claims, true, &Claim::takes_keys)->source;
  }
  if (claims.empty() || claims.front().score <= 0) {
    refuse_unclaimed(path, claims, failures);
  }
  const auto fits = [](const Claim& claim) { return claim.takes_keys && claim.score > 0; };
  if (std::ranges::any_of(claims, fits)) {
    std::erase_if(claims, std::not_fn(fits));
  }
  return settle_among(claims, path, spec, registry);
}

}  // namespace

std::optional<std::string> choose_source(const Value& spec, const Builder& builder) {
  if (const Value* given = spec.find("path")) {
    std::string path;
    Schema schema;
    const Parameter& parameter = schema.parameter("path", path, "").path();
    const auto checked = check_parameter(parameter, *given, "data", builder.mistakes());
    if (!checked) {
      return std::nullopt;
    }
    parameter.assign(*checked);
    try {
      return source_for_path(path, spec, builder.registry());
    } catch (const InputError& error) {
      builder.mistakes().add(given->where, error.what());
      return std::nullopt;
    }
  }
  for (const Registered& candidate : builder.registry().of(Source::kInterface)) {
    if (spec.find("name") != nullptr &&
        dynamic_cast<const Source&>(*candidate.create()).finds_by_name()) {
      return candidate.name;
    }
  }
  builder.mistakes().add(
      spec.where,
      "data must be {path: ...}, {name: ...} or {use: SOURCE, ...}, not " + spec.brief());
  return std::nullopt;
}

bool is_generator(const std::string& name, const Registry& registry) {
  return std::ranges::any_of(registry.of(Source::kInterface), [&](const Registered& source) {
    if (source.name != name) {
      return false;
    }
    Schema schema;
    const auto fresh = source.create();
    fresh->declare(schema);
    const Parameter* path = schema.find("path");
    return path == nullptr || !path->is_required;
  });
}

}  // namespace gromlet::host
