#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include <lightsout/base/machine.hpp>
#include <lightsout/runs/detail/cluster/ranks.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>

namespace lightsout::runs {

RankServer::RankServer(Scheduler& scheduler, Identity identity)
    : scheduler_(scheduler),
      identity_(std::move(identity)),
      transport_(*joined_transport()),
      ranks_at_work_(transport_.ranks() - 1),
      thread_([this] { serve(); }) {}

RankServer::~RankServer() {
  stopping_ = true;
  if (thread_.joinable()) thread_.join();
}

void RankServer::dismiss_ranks() {
  thread_.join();
  if (failure_) std::rethrow_exception(failure_);
}

// MPI's own waiting spins, and would take a core from the workers.
void RankServer::serve() {
  try {
    while (ranks_at_work_ > 0 && !stopping_) {
      if (const std::optional<Transport::Message> message = transport_.try_receive()) {
        answer(*message);
      } else {
        std::this_thread::sleep_for(std::chrono::microseconds(500));
      }
    }
  } catch (...) {
    scheduler_.fail(failure_ = std::current_exception());
  }
}

void RankServer::answer(const Transport::Message& message) {
  const int rank = message.from;
  RankMessage body = decode_message(message.text);
  if (const Greeting* greeting = std::get_if<Greeting>(&body)) {
    std::optional<std::string> other = difference(greeting->identity, identity_);
    if (greeting->program_version != version()) other = "version " + greeting->program_version;
    if (other)
      throw InputError(fmt::format("rank {} differs from rank 0: it has {}", rank, *other));
  } else if (Delivery* delivery = std::get_if<Delivery>(&body)) {
    scheduler_.receive(rank, delivery->number,
                       {std::move(delivery->rows), delivery->failure.exception()});
  } else if (PieceRequest* request = std::get_if<PieceRequest>(&body)) {
    transport_.send(rank, encode_message(scheduler_.pieces().exchange(std::move(*request), rank)));
  } else {
    const WorkOrder order = scheduler_.order_for(rank);
    transport_.send(rank, encode_message(order));
    if (order.kind == WorkOrder::Kind::leave) --ranks_at_work_;
  }
}

namespace {

using std::chrono::microseconds;

class RankWorker : public TaskQueue {
 public:
  RankWorker(const std::vector<Stage>& stages, const Identity& identity)
      : stages_(stages), transport_(*joined_transport()), prepared_(stages.size()) {
    exchange = {[this](PieceRequest request) { return ask<PieceGrant>(std::move(request)); }, true};
    tell(Greeting{std::string(version()), identity});
  }

  void leave() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::optional<Assignment> take(bool idle) noexcept override {
    const std::lock_guard lock(fetching_);
    for (microseconds pause(100); order_.kind == WorkOrder::Kind::wait && !failure_;) {
      order_ = ask<WorkOrder>(WorkRequest());
      if (order_.kind != WorkOrder::Kind::wait) break;
      std::this_thread::sleep_for(pause = std::min(2 * pause, microseconds(10'000)));
    }
    if (order_.kind == WorkOrder::Kind::leave || failure_) return std::nullopt;

    // A rank that was busy during a stage's preparation catches up from the findings.
    const Stage& stage = stages_[order_.first.stage];
    const bool prepares = stage.prepare && !prepared_[order_.first.stage];
    if (!idle && (order_.alone || prepares)) return std::nullopt;
    if (!prepares) return assignment_for(std::exchange(order_, {}));
    prepared_[order_.first.stage] = true;
    Assignment prepare{order_.first, *stage.prepare, Assignment::Kind::prepare};
    prepare.task.alone = prepare.task.joint = true;
    if (order_.kind == WorkOrder::Kind::prepare)
      prepare.divided = std::exchange(order_, {}).divided;
    return prepare;
  }

  // The tasks are made now, because a stream is read in order.
  Assignment assignment_for(const WorkOrder& order) const {
    const auto tasks = std::make_shared<std::vector<Task>>();
    std::exception_ptr failure;
    try {
      for (Span left{order.first.item, order.first.item + order.items}; left.size() > 0;) {
        std::optional<Task> task = stages_[order.first.stage].take(left);
        if (!task) throw InputError("the input ends earlier on another rank than on rank 0");
        left.first += task->items;
        tasks->push_back(std::move(*task));
      }
    } catch (...) {
      failure = std::current_exception();
    }
    const auto run = [tasks, failure](const Context& context, Rows& rows) {
      for (const Task& task : *tasks) task.run(context, rows);
      if (failure) std::rethrow_exception(failure);
    };
    return {order.first,
            {run, 0, order.alone, order.items, order.kind == WorkOrder::Kind::join},
            Assignment::Kind::rows,
            false,
            order.divided,
            order.number};
  }

  // Rank 0 has the rows of a joint task, and meets its failures too.
  void deliver(const Assignment& assignment, Finished finished) noexcept override {
    if (assignment.kind == Assignment::Kind::prepare) {
      if (!stages_[assignment.first.stage].on_writer) failure_ = finished.failure;
    } else if (!assignment.task.joint) {
      tell(Delivery{assignment.number, std::move(finished.rows),
                    finished.failure ? Failure::of(finished.failure) : Failure()});
    }
  }

  bool credit(double /*weight*/) override { return true; }

  void tell(RankMessage message) {
    const std::string text = encode_message(std::move(message));
    const std::lock_guard lock(talking_);
    transport_.send(0, text);
  }

  template <class Answer>
  Answer ask(RankMessage message) {
    const std::string text = encode_message(std::move(message));
    const std::lock_guard lock(talking_);
    transport_.send(0, text);
    for (;; std::this_thread::sleep_for(microseconds(20))) {
      if (const auto answer = transport_.try_receive())
        return std::get<Answer>(decode_message(answer->text));
    }
  }

  const std::vector<Stage>& stages_;
  std::mutex talking_;
  Transport& transport_;
  std::mutex fetching_;
  WorkOrder order_;  // Received, and not started yet.
  std::vector<bool> prepared_;
  std::exception_ptr failure_;
};

}  // namespace

void work_for_rank_zero(const std::vector<Stage>& stages, const Identity& identity,
                        const RunOptions& run) {
  RankWorker worker(stages, identity);
  run_workers(worker, run);
  worker.leave();
}

}  // namespace lightsout::runs
