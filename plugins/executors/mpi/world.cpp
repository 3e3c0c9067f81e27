#include "world.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <cstdlib>
#include <gromlet/error.hpp>
#include <thread>

namespace gromlet::mpi {
namespace {

/// Its message is the kind of failure, then the letters of the reason.
constexpr int kFailureTag = 0;
enum Failure { kWrongInput, kInterrupted, kOtherFailure };

/// Ranks repeat some sums and must take the same turns, so they must round alike.
void keep_to_common_instructions() {
  std::int64_t targets = hwy::SupportedTargets();
  MPI_Allreduce(MPI_IN_PLACE, &targets, 1, MPI_INT64_T, MPI_BAND, MPI_COMM_WORLD);
  hwy::DisableTargets(~targets);
}

}  // namespace

World& World::get() {
  static World world;
  return world;
}

World::World() {
  int is_started = 0;
  MPI_Initialized(&is_started);
  int level = MPI_THREAD_SINGLE;
  if (is_started != 0) {
    MPI_Query_thread(&level);
  } else {
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
    on_exit(leave, this);
  }
  if (level < MPI_THREAD_SERIALIZED) {
    throw std::runtime_error("this MPI lacks MPI_THREAD_SERIALIZED, which the executor needs");
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &place_.process);
  MPI_Comm_size(MPI_COMM_WORLD, &place_.processes);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &place_.on_this_machine);
  MPI_Comm_free(&machine);
  keep_to_common_instructions();
}

void World::leave(int status, void* world) {
  const World& self = *static_cast<const World*>(world);
  if (self.place_.processes > 1 && (status != 0 || self.failed_)) {
    MPI_Abort(MPI_COMM_WORLD, std::max(status, 1));
  }
  MPI_Finalize();
}

int World::tag_of(Topic topic) const { return 1 + 2 * static_cast<int>(topic) + parity_; }

Transfer World::send(int rank, Topic topic, Message message) const {
  return Transfer::send(rank, tag_of(topic), std::move(message));
}

Transfer World::expect(int rank, Topic topic, int most) const {
  return Transfer::expect(rank, tag_of(topic), most);
}

std::optional<Transfer> World::take_incoming(Topic topic) const {
  return Transfer::take_incoming(tag_of(topic));
}

void World::throw_any_failure() const {
  auto incoming = leads() ? Transfer::take_incoming(kFailureTag) : std::nullopt;
  if (!incoming) {
    return;
  }
  const Message message = incoming->wait();
  const std::string reason = "rank " + std::to_string(incoming->rank()) + ": " +
                             std::string(message.begin() + 1, message.end());
  switch (static_cast<int>(message.front())) {
    case kInterrupted:
      throw Interrupted();
    case kWrongInput:
      throw InputError(reason);
    default:
      throw std::runtime_error(reason);
  }
}

void World::broadcast(Message& message) const {
  std::int64_t size = std::ssize(message);
  MPI_Bcast(&size, 1, MPI_INT64_T, 0, MPI_COMM_WORLD);
  if (!leads()) {
    message.resize(size);
  }
  constexpr std::int64_t kPiece = std::int64_t{1} << 27;
  for (std::int64_t sent = 0; sent < size; sent += kPiece) {
    MPI_Bcast(message.data() + sent, static_cast<int>(std::min(kPiece, size - sent)), MPI_DOUBLE, 0,
              MPI_COMM_WORLD);
  }
}

void World::meet() const {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  for (int all_are_here = 0; all_are_here == 0; std::this_thread::yield()) {
    throw_any_failure();
    MPI_Test(&request, &all_are_here, MPI_STATUS_IGNORE);
  }
}

Message World::gather(Message own) const {
  meet();
  if (!leads()) {
    send(0, Topic::kResults, std::move(own)).wait();
    return {};
  }
  for (int arrived = 1; arrived < place_.processes; std::this_thread::yield()) {
    if (auto incoming = take_incoming(Topic::kResults)) {
      const Message part = incoming->wait();
      own.insert(own.end(), part.begin(), part.end());
      ++arrived;
    }
    throw_any_failure();
  }
  return own;
}

Message World::gather_everywhere(const Message& own) const {
  const int count = as_count(std::ssize(own));
  meet();
  std::vector<int> counts(place_.processes);
  MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, MPI_COMM_WORLD);
  std::vector<int> starts;
  Index total = 0;
  for (const int of_rank : counts) {
    starts.push_back(static_cast<int>(total));
    total += of_rank;
  }
  Message all(as_count(total));
  MPI_Allgatherv(own.data(), count, MPI_DOUBLE, all.data(), counts.data(), starts.data(),
                 MPI_DOUBLE, MPI_COMM_WORLD);
  return all;
}

void World::fail(const std::exception& error) {
  failed_ = true;
  if (leads()) {
    return;
  }
  Failure kind = kOtherFailure;
  if (dynamic_cast<const InputError*>(&error) != nullptr) {
    kind = kWrongInput;
  } else if (dynamic_cast<const Interrupted*>(&error) != nullptr) {
    kind = kInterrupted;
  }
  const std::string_view reason = error.what();
  Message message = {static_cast<double>(kind)};
  message.insert(message.end(), reason.begin(), reason.end());
  Transfer::send(0, kFailureTag, std::move(message)).wait();
  // The leader reports it, or the same error of its own, and then ends every rank.
  for (;;) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
}

}  // namespace gromlet::mpi
