#pragma once

#include <mpi.h>

#include <memory>
#include <optional>

#include "message.hpp"

namespace gromlet::mpi {

/// MPI counts in int. Throws if there are more values than that.
int as_count(Index values);

/// A message on its way to or from another rank. Threads may each have their own.
class Transfer {
 public:
  /// None.
  Transfer() = default;
  static Transfer send(int rank, int tag, Message message);
  /// Of up to `most` values, that may not have been sent yet.
  static Transfer expect(int rank, int tag, int most);
  /// One that any rank has begun to send.
  static std::optional<Transfer> take_incoming(int tag);

  int rank() const { return rank_; }
  bool is_done();
  /// On some networks a message moves only while it is tested.
  void advance() { is_done(); }
  /// Returns the message once, when it has gone or come.
  Message wait();

 private:
  struct Pending {
    Message message;
    MPI_Request request = MPI_REQUEST_NULL;
    bool is_incoming = false;
  };
  /// Only a failing job drops one that is not done. MPI may still use its memory, so that stays.
  struct FreeIfDone {
    void operator()(Pending* pending) const;
  };

  Transfer(int rank, Message message, bool is_incoming);

  int rank_ = 0;
  std::unique_ptr<Pending, FreeIfDone> pending_;
};

}  // namespace gromlet::mpi
