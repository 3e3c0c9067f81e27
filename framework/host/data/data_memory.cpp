#include "host/data/data_memory.hpp"

#include <fmt/core.h>

#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "host/data/lookalike.hpp"

namespace gromlet::host {
namespace {

std::optional<DataPlan> try_to_plan(const Value& spec, const Registry& registry,
                                    Mistakes& mistakes) {
  DataPlan plan = plan_data(spec, {registry, mistakes});
  return plan ? std::optional(std::move(plan)) : std::nullopt;
}

Value without_keys_of(Value map, const Value& given) {
  std::erase_if(map.members(),
                [&](const Value::Member& member) { return given.find(member.key) != nullptr; });
  return map;
}

}  // namespace

Value reading_of(const Dataset& data) {
  const Built& source = data.plan().source;
  if (!data.plan().earlier_reading.is_null()) {
    return data.plan().earlier_reading;
  }
  Value settings = Value::map();
  for (const Value::Member& setting : data.plan().own_settings.members()) {
    if (data.settled().find(setting.key) == nullptr) {
      settings.set(setting.key, setting.value);
    }
  }
  return Value::map({{"use", source.name}, {"settings", settings}, {"fields", data.settled()}});
}

Value remember_data(const Dataset& data) {
  return Value::map({{"reading", reading_of(data)}, {"profile", profile_of(data)}});
}

std::vector<DataPlan> plan_readings(const Value& given, const Value& memory,
                                    const Registry& registry) {
  Mistakes mistakes;
  std::optional<DataPlan> plain = try_to_plan(given, registry, mistakes);
  const Value* reading = memory.find("reading");
  if (reading == nullptr) {
    mistakes.throw_if_any();
    return {*plain};
  }

  std::vector<DataPlan> readings;
  const std::string& source = reading->at("use").text();
  // Settings belong to one source. It is also tried where no source claims the data.
  if (plain ? plain->source.name == source : given.find("use") == nullptr) {
    Value spec = without_keys_of(reading->at("settings"), given);
    const bool adds_nothing = plain && spec.members().empty();
    spec.members().insert(spec.members().end(), given.members().begin(), given.members().end());
    spec.set("use", source);
    Mistakes ignored;
    if (auto plan = adds_nothing ? std::nullopt : try_to_plan(spec, registry, ignored)) {
      readings.push_back(std::move(*plan));
    }
  }
  if (plain) {
    readings.push_back(std::move(*plain));
  } else if (readings.empty()) {
    mistakes.throw_if_any();
  }
  for (DataPlan& plan : readings) {
    plan.remembered = without_keys_of(reading->at("fields"), given);
  }
  return readings;
}

std::unique_ptr<const Dataset> read_first_that_works(std::span<const DataPlan> readings,
                                                     Context& context) {
  try {
    return std::make_unique<Dataset>(readings.front(), context);
  } catch (const InputError& error) {
    if (readings.size() == 1) {
      throw;
    }
    context.warn(fmt::format(
        "the data cannot be read with the model's settings {}, so they are left out: {}",
        to_flow_yaml(readings.front().own_settings), error.what()));
    return read_first_that_works(readings.subspan(1), context);
  }
}

}  // namespace gromlet::host
