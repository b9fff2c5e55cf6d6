// Rank 0 and the others. Every rank builds the same stages from the same Sweep, so the messages
// name work by its position. The others only ask, and rank 0 only answers, at once.
#pragma once

#include <atomic>
#include <thread>

#include <lightsout/runs/detail/cluster/transport.hpp>
#include <lightsout/runs/detail/schedule/scheduler.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout::runs {

/// A rank's first message, so that one with another program or other input files is noticed.
struct Greeting {
  std::string program_version;
  Identity identity;
};

/// Answered by a WorkOrder.
struct WorkRequest {};

/// The result of a WorkOrder for rows.
struct Delivery {
  std::uint64_t number = 0;
  Rows rows;
  Failure failure;
};

using RankMessage =
    std::variant<Greeting, WorkRequest, WorkOrder, Delivery, PieceRequest, PieceGrant>;

std::string encode_message(RankMessage message);
RankMessage decode_message(std::string_view text);

/// A thread of rank 0 that answers the others, while its workers work like theirs.
class RankServer {
 public:
  RankServer(Scheduler& scheduler, Identity identity);
  RankServer(const RankServer&) = delete;
  RankServer& operator=(const RankServer&) = delete;
  ~RankServer();

  /// After the sweep: waits until each of the others has been told to leave.
  void dismiss_ranks();

 private:
  void serve();
  void answer(const Transport::Message& message);

  Scheduler& scheduler_;
  Identity identity_;
  Transport& transport_;
  int ranks_at_work_;
  std::atomic<bool> stopping_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

/// All that another rank does.
void work_for_rank_zero(const std::vector<Stage>& stages, const Identity& identity,
                        const RunOptions& run);

}  // namespace lightsout::runs
