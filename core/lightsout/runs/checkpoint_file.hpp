#pragma once

#include <memory>
#include <string>

#include <lightsout/base/checkpoint.hpp>

namespace lightsout {

/// Keeps the finished parts of a long search or sieve in a file, so that the same call goes on from
/// there after a stop or a crash. Put it in a Context.
///
/// A file serves one GameSolver, with any boards, or else one call.
class CheckpointFile : public Checkpoint {
 public:
  /// `name` must tell the puzzle and the call from any other. Throws InputError if the file holds
  /// anything but a checkpoint of that name, and OutputError if it cannot be read or written.
  CheckpointFile(const std::string& path, const std::string& name);
  ~CheckpointFile() override;

  void complete(const detail::PieceJob& job, const Context& context) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lightsout
