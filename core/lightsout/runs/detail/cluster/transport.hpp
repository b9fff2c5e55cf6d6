// Messages between ranks. The one implementation is a module of its own, so that a program
// neither links to MPI nor loads it unless mpirun started it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lightsout::runs {

/// One thread at a time may call it. A failure ends all ranks.
class Transport {
 public:
  struct Message {
    int from;
    std::string text;
  };

  virtual ~Transport() = default;

  virtual int ranks() const = 0;
  /// Those on this machine. All ranks must ask together.
  virtual int local_ranks() = 0;
  /// May wait until the other rank receives.
  virtual void send(int to, std::string_view text) = 0;
  virtual std::optional<Message> try_receive() = 0;
  /// Waits for all ranks to close.
  virtual void close() = 0;
  /// Ends all ranks. If one only exits, srun leaves the others waiting.
  virtual void abort(int exit_code) = 0;
};

/// Null unless `join_ranks` has been called.
Transport* joined_transport();

}  // namespace lightsout::runs

/// The module's entry; null if this MPI allows no threads.
extern "C" lightsout::runs::Transport* lightsout_mpi_transport();
