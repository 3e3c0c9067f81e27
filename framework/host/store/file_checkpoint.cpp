#include "host/store/file_checkpoint.hpp"

#include <fstream>

#include "core/hash.hpp"
#include "host/store/folder.hpp"
#include "io/json.hpp"
#include "io/npy.hpp"

namespace gromlet::host {
namespace {

long checksum_of(const Archive::Array& array) {
  return static_cast<long>(hash_array(0, array.values) >> 1U);
}

/// JSON, a zero byte, then the arrays as they are. A state can be large, so nothing is copied.
void write_state(const Archive& state, OutputFile& file) {
  Value arrays = Value::map();
  for (const auto& [name, array] : state.arrays) {
    arrays.members().push_back({name, Value::map({{"shape", array.shape},
                                                  {"size", array.values.size()},
                                                  {"checksum", checksum_of(array)}})});
  }
  file.write(to_json(Value::map({{"values", state.values}, {"arrays", arrays}})) + '\0');
  for (const auto& [name, array] : state.arrays) {
    file.write(bytes_of(array.values));
  }
  file.commit();
}

Archive read_arrays(const Value& header, std::istream& file) {
  Archive state;
  state.values = header.at("values");
  for (const auto& [name, listed, where] : header.at("arrays").members()) {
    Archive::Array& array = state.arrays[name];
    for (const Value& size : listed.at("shape").items()) {
      array.shape.push_back(size.integer());
    }
    array.values.resize(listed.at("size").integer());
    file.read(reinterpret_cast<char*>(array.values.data()), std::ssize(bytes_of(array.values)));
    Archive::require(file.good() && checksum_of(array) == listed.at("checksum").integer(), name);
  }
  return state;
}

std::optional<Archive> read_state(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string line;
  if (!std::getline(file, line, '\0')) {
    return std::nullopt;
  }
  try {
    return read_arrays(parse_json(line, path), file);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

class FileCheckpoint final : public Checkpoint {
 public:
  FileCheckpoint(const std::string& folder, std::string name, const Journal::Thrift& thrift,
                 Team team)
      : folder_(folder), name_(std::move(name)), thrift_(thrift), team_(std::move(team)) {}

  std::optional<Archive> restore() override {
    std::optional<Archive> state = read_state(folder_.path() + "/" + name_);
    return team_.everywhere(state.has_value()) ? std::move(state) : std::nullopt;
  }

  void offer(const State& state) override {
    // A large state waits longer, so that saving stays a small share of the time.
    constexpr int kWorkPerSave = 20;
    save_if(thrift_.per_state.count() == 0 ||
                Clock::now() - saved_ >= std::max(thrift_.per_state, kWorkPerSave * last_cost_),
            state);
  }

  void finish(const State& state) override {
    save_if(Clock::now() - opened_ >= thrift_.per_last_state, state);
  }

 private:
  using Clock = Journal::Clock;

  void save_if(bool is_due_here, const State& state) {
    if (!team_.everywhere(is_due_here)) {
      return;
    }
    const Clock::time_point started = Clock::now();
    if (const Archive made = state(); team_.leads()) {
      write_state(made, *folder_.open(name_));
    }
    saved_ = Clock::now();
    last_cost_ = saved_ - started;
  }

  Folder folder_;
  std::string name_;
  Journal::Thrift thrift_;
  Team team_;
  Clock::time_point opened_ = Clock::now();
  Clock::time_point saved_ = opened_;
  Clock::duration last_cost_{};
};

}  // namespace

std::unique_ptr<Checkpoint> file_checkpoint(const std::string& folder, std::string name,
                                            const Journal::Thrift& thrift, const Team& team) {
  return std::make_unique<FileCheckpoint>(folder, std::move(name), thrift, team);
}

}  // namespace gromlet::host
