// How the library's jobs reach the blackboard.
#pragma once

#include <lightsout/base/detail/pieces.hpp>

#include "experiments/sweep/blackboard.hpp"

namespace lightsout::cli {

/// Ends a task once its shard's pieces are done. It is no Error, so that no task catches it.
struct LeftToMerge : std::exception {};

struct PieceExchange {
  /// Empty unless pieces are kept or shared.
  std::function<PieceGrant(PieceRequest)> ask;
  bool among_ranks = false;
};

/// For one task.
class TaskLedger : public detail::Ledger {
 public:
  TaskLedger(const PieceExchange& exchange, Position needed_until, bool divided)
      : exchange_(exchange), needed_until_(needed_until), divided_(divided) {}

  bool is_shared() const override { return exchange_.among_ranks; }
  void complete(const detail::PieceJob& job, const Context& context) override;

 private:
  const PieceExchange& exchange_;
  Position needed_until_;
  bool divided_;
};

/// Tells one computation's jobs from those of the others in a sweep.
class NamedLedger : public detail::Ledger {
 public:
  /// `name` is asked for only if there is a job.
  NamedLedger(Context context, std::function<std::string()> name);
  NamedLedger(const NamedLedger&) = delete;
  NamedLedger& operator=(const NamedLedger&) = delete;

  /// The given context, with this in place of its ledger.
  const Context& context() const { return context_; }

  bool is_shared() const override { return inner_->is_shared(); }
  void complete(const detail::PieceJob& job, const Context& context) override;

 private:
  Context context_;
  detail::Ledger* inner_;
  std::function<std::string()> name_;
};

}  // namespace lightsout::cli
