#include "transfer.hpp"

#include <climits>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

namespace gromlet::mpi {
namespace {

/// One thread at a time may call MPI.
std::mutex calling_mpi;

}  // namespace

int as_count(Index values) {
  if (values > INT_MAX) {
    throw std::runtime_error("these results exceed the 16 GB that MPI can send at once");
  }
  return static_cast<int>(values);
}

void Transfer::FreeIfDone::operator()(Pending* pending) const {
  if (pending->request == MPI_REQUEST_NULL) {
    delete pending;
  }
}

Transfer::Transfer(int rank, Message message, bool is_incoming)
    : rank_(rank), pending_(new Pending{std::move(message), MPI_REQUEST_NULL, is_incoming}) {}

Transfer Transfer::send(int rank, int tag, Message message) {
  const int count = as_count(std::ssize(message));
  Transfer transfer(rank, std::move(message), /*is_incoming=*/false);
  const std::lock_guard lock(calling_mpi);
  MPI_Isend(transfer.pending_->message.data(), count, MPI_DOUBLE, rank, tag, MPI_COMM_WORLD,
            &transfer.pending_->request);
  return transfer;
}

Transfer Transfer::expect(int rank, int tag, int most) {
  Transfer transfer(rank, Message(most), /*is_incoming=*/true);
  const std::lock_guard lock(calling_mpi);
  MPI_Irecv(transfer.pending_->message.data(), most, MPI_DOUBLE, rank, tag, MPI_COMM_WORLD,
            &transfer.pending_->request);
  return transfer;
}

std::optional<Transfer> Transfer::take_incoming(int tag) {
  int is_waiting = 0;
  MPI_Message found = MPI_MESSAGE_NULL;
  MPI_Status status;
  const std::lock_guard lock(calling_mpi);
  MPI_Improbe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &is_waiting, &found, &status);
  if (is_waiting == 0) {
    return std::nullopt;
  }
  int count = 0;
  MPI_Get_count(&status, MPI_DOUBLE, &count);
  Transfer transfer(status.MPI_SOURCE, Message(count), /*is_incoming=*/true);
  MPI_Imrecv(transfer.pending_->message.data(), count, MPI_DOUBLE, &found,
             &transfer.pending_->request);
  return transfer;
}

bool Transfer::is_done() {
  if (!pending_ || pending_->request == MPI_REQUEST_NULL) {
    return true;
  }
  int is_complete = 0;
  MPI_Status status;
  const std::lock_guard lock(calling_mpi);
  MPI_Test(&pending_->request, &is_complete, &status);
  if (is_complete != 0 && pending_->is_incoming) {
    int count = 0;
    MPI_Get_count(&status, MPI_DOUBLE, &count);
    pending_->message.resize(count);
  }
  return is_complete != 0;
}

Message Transfer::wait() {
  while (!is_done()) {
    std::this_thread::yield();
  }
  return pending_ ? std::exchange(pending_->message, {}) : Message();
}

}  // namespace gromlet::mpi
