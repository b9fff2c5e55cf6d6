#include <chrono>

#include <fmt/core.h>

#include <lightsout/base/machine.hpp>
#include <lightsout/runs/detail/cluster/messages.hpp>
#include <lightsout/runs/detail/cluster/ranks.hpp>
#include <lightsout/runs/detail/store/identity.hpp>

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

}  // namespace lightsout::runs
