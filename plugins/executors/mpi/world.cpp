#include "world.hpp"

#include <hwy/targets.h>
#include <mpi.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <gromlet/error.hpp>
#include <thread>

namespace gromlet::mpi {
namespace {

using std::chrono::microseconds;

constexpr microseconds kShortestPause(50);
constexpr microseconds kLongestPause(1000);

/// After the two tags that runs take in turn.
enum FailureTag { kWrongInput = 2, kInterrupted, kOtherFailure };

int as_count(Index values) {
  if (values > INT_MAX) {
    throw std::runtime_error("these results exceed the 16 GB that MPI can send at once");
  }
  return static_cast<int>(values);
}

bool is_complete(MPI_Request& request) {
  int complete = 0;
  MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
  return complete != 0;
}

Message receive_tagged(int rank, int tag) {
  MPI_Status status;
  MPI_Probe(rank, tag, MPI_COMM_WORLD, &status);
  int count = 0;
  MPI_Get_count(&status, MPI_DOUBLE, &count);
  Message message(count);
  MPI_Recv(message.data(), count, MPI_DOUBLE, rank, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return message;
}

std::optional<int> waiting_sender(int tag, int from = MPI_ANY_SOURCE) {
  int is_waiting = 0;
  MPI_Status status;
  MPI_Iprobe(from, tag, MPI_COMM_WORLD, &is_waiting, &status);
  return is_waiting != 0 ? std::optional(status.MPI_SOURCE) : std::nullopt;
}

void throw_any_failure() {
  for (const int tag : {kWrongInput, kInterrupted, kOtherFailure}) {
    if (const auto rank = waiting_sender(tag)) {
      const Message letters = receive_tagged(*rank, tag);
      const std::string reason =
          "rank " + std::to_string(*rank) + ": " + std::string(letters.begin(), letters.end());
      if (tag == kInterrupted) {
        throw Interrupted();
      }
      if (tag == kWrongInput) {
        throw InputError(reason);
      }
      throw std::runtime_error(reason);
    }
  }
}

/// Ranks repeat some sums and must take the same turns, so they must round alike.
void keep_to_common_instructions() {
  std::int64_t targets = hwy::SupportedTargets();
  MPI_Allreduce(MPI_IN_PLACE, &targets, 1, MPI_INT64_T, MPI_BAND, MPI_COMM_WORLD);
  hwy::DisableTargets(~targets);
}

}  // namespace

void sleep_until(const std::function<bool()>& ready) {
  for (microseconds pause = kShortestPause; !ready(); pause = std::min(2 * pause, kLongestPause)) {
    std::this_thread::sleep_for(pause);
  }
}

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

void World::send(int rank, const Message& message) const {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(message.data(), as_count(std::ssize(message)), MPI_DOUBLE, rank, tag_, MPI_COMM_WORLD,
            &request);
  // On some networks a long message moves only while it is tested, so the pauses do not grow.
  while (!is_complete(request)) {
    std::this_thread::sleep_for(kShortestPause);
  }
}

Message World::receive(int rank) const {
  sleep_until([&] { return waiting_sender(tag_, rank).has_value(); });
  return receive_tagged(rank, tag_);
}

std::optional<int> World::sender() const {
  const std::optional<int> rank = waiting_sender(tag_);
  if (!rank) {
    throw_any_failure();
  }
  return rank;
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
  while (!is_complete(request)) {
    if (leads()) {
      throw_any_failure();
    }
    std::this_thread::yield();
  }
}

Message World::gather(Message own) const {
  meet();
  if (!leads()) {
    send(0, own);
    return {};
  }
  for (int other = 1; other < place_.processes; ++other) {
    const Message part = receive_tagged(other, tag_);
    own.insert(own.end(), part.begin(), part.end());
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
  tag_ = kOtherFailure;
  if (dynamic_cast<const InputError*>(&error) != nullptr) {
    tag_ = kWrongInput;
  } else if (dynamic_cast<const Interrupted*>(&error) != nullptr) {
    tag_ = kInterrupted;
  }
  const std::string_view reason = error.what();
  send(0, {reason.begin(), reason.end()});
  // The leader reports it, or the same error of its own, and then ends every rank.
  for (;;) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
}

}  // namespace gromlet::mpi
