#include "host/store/file_checkpoint.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <utility>

#include "core/hash.hpp"
#include "core/npy_header.hpp"
#include "host/store/folder.hpp"

namespace gromlet::host {
namespace {

constexpr std::array kEndOfAsides = {-0x1.5ca1ab1e0ddbap+999};

/// Its size, its hash, then its values.
void write_numbers(std::span<const double> numbers, OutputFile& file) {
  const std::array<std::uint64_t, 2> header = {numbers.size(), hash_array(0, numbers)};
  file.write({reinterpret_cast<const char*>(header.data()), sizeof(header)});
  file.write(bytes_of(numbers));
}

bool read_numbers(std::istream& file, std::uintmax_t file_size, std::vector<double>& numbers) {
  std::array<std::uint64_t, 2> header{};
  if (!file.read(reinterpret_cast<char*>(header.data()), sizeof(header)) ||
      header[0] > file_size / sizeof(double)) {
    return false;
  }
  numbers.resize(header[0]);
  return file.read(reinterpret_cast<char*>(numbers.data()), std::ssize(bytes_of(numbers))) &&
         hash_array(0, numbers) == header[1];
}

class FileCheckpoint final : public Checkpoint {
 public:
  FileCheckpoint(const std::string& folder, std::string name, const Journal::Thrift& thrift,
                 Team team)
      : folder_(folder), name_(std::move(name)), thrift_(thrift), team_(std::move(team)) {}

  std::optional<Archive> restore() override {
    std::optional<Archive> state = read_state();
    return team_.everywhere(state.has_value()) ? std::move(state) : std::nullopt;
  }

  void put_aside(std::span<const double> part) override {
    if (writing_) {
      write_numbers(part, *writing_);
    }
  }

  std::vector<double> aside(Index number) const override {
    std::ifstream file(path(), std::ios::binary);
    std::vector<double> part;
    if (!read_numbers(file.seekg(asides_.at(number)), std::filesystem::file_size(path()), part)) {
      throw InputError({path()}, "the checkpoint changed while it was read");
    }
    return part;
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

  std::string path() const { return folder_.path() + "/" + name_; }

  /// The file holds the parts that were put aside, and last the state. Nothing if it is absent or
  /// damaged.
  std::optional<Archive> read_state() {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(path(), absent);
    std::ifstream file(path(), std::ios::binary);
    std::vector<double> numbers;
    for (std::streamoff at = 0; read_numbers(file, size, numbers); at = file.tellg()) {
      if (std::ranges::equal(numbers, kEndOfAsides)) {
        return read_numbers(file, size, numbers) ? std::optional(Archive::unpacked(numbers))
                                                 : std::nullopt;
      }
      asides_.push_back(at);
    }
    return std::nullopt;
  }

  void save_if(bool is_due_here, const State& state) {
    if (!team_.everywhere(is_due_here)) {
      return;
    }
    const Clock::time_point started = Clock::now();
    writing_ = team_.leads() ? folder_.open(name_) : nullptr;
    if (const Archive made = state(); writing_) {
      write_numbers(kEndOfAsides, *writing_);
      write_numbers(made.packed(), *writing_);
      std::exchange(writing_, nullptr)->commit();
    }
    saved_ = Clock::now();
    last_cost_ = saved_ - started;
  }

  Folder folder_;
  std::string name_;
  Journal::Thrift thrift_;
  Team team_;
  std::unique_ptr<OutputFile> writing_;
  std::vector<std::streamoff> asides_;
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
