#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/runs/detail/schedule/task_checkpoint.hpp>
#include <lightsout/runs/detail/store/packed_numbers.hpp>

namespace lightsout::runs {
namespace {

using Clock = std::chrono::steady_clock;

// One process's part in one job.
class Participation {
 public:
  Participation(const detail::PieceJob& job, const PieceExchange& exchange, PieceRequest blank,
                const Context& context)
      : job_(job), exchange_(exchange), blank_(std::move(blank)), context_(context) {}

  PieceGrant::State run() && {
    const int threads = detail::thread_count(context_);
    detail::parallel_for(threads, threads, [&](std::size_t /*index*/, int /*thread*/) {
      PieceRequest request = blank_;
      try {
        work(request, std::chrono::milliseconds(20 + 2 * threads));
      } catch (...) {
        failed_ = true;
        request.wanted = 0;
        exchange(std::move(request));
        throw;
      }
    });
    return state_;
  }

 private:
  // Claims grow until they take about `target`, which makes an exchange cheap beside them.
  void work(PieceRequest& request, Clock::duration target) {
    std::chrono::microseconds pause(50);
    for (std::uint64_t wanted = 1;;) {
      request.wanted = failed_ ? 0 : wanted;
      const Span granted = exchange(std::exchange(request, blank_));
      request.returned = granted;
      if (granted.size() == 0) {
        if (failed_ || state_ != PieceGrant::State::open) return;
        detail::report_progress(context_, 0);
        std::this_thread::sleep_for(pause = std::min(2 * pause, std::chrono::microseconds(4000)));
        continue;
      }
      const Clock::time_point start = Clock::now();
      request.report.done = {{granted.first, granted.first}};
      while (request.returned.size() > 0 && !failed_ && Clock::now() - start < 2 * target) {
        const std::uint64_t piece = request.returned.first;
        const detail::Findings findings = job_.run(piece, context_);
        if (!findings.empty()) request.report.findings.push_back({piece, pack_numbers(findings)});
        request.report.done[0].end = ++request.returned.first;
      }
      const std::uint64_t done = std::max<std::uint64_t>(1, request.report.done[0].size());
      wanted = Clock::now() - start < target ? 2 * done : done;
    }
  }

  Span exchange(PieceRequest request) {
    const std::lock_guard lock(exchanging_);
    request.findings_read = findings_read_;
    const PieceGrant grant = exchange_.ask(std::move(request));
    findings_read_ += grant.new_findings.size();
    for (const std::string& numbers : grant.new_findings) job_.absorb(unpack_numbers(numbers));
    state_ = grant.state;
    return grant.pieces;
  }

  const detail::PieceJob& job_;
  const PieceExchange& exchange_;
  const PieceRequest blank_;
  const Context& context_;
  std::atomic<bool> failed_ = false;
  std::atomic<PieceGrant::State> state_ = PieceGrant::State::open;
  std::mutex exchanging_;
  std::uint64_t findings_read_ = 0;
};

}  // namespace

void TaskCheckpoint::complete(const detail::PieceJob& job, const Context& context) {
  PieceRequest blank{{job.name, job.count, needed_until_, {}, {}}, {}};
  blank.divided = divided_ && job.last;
  blank.kept = job.worth_storing;
  const PieceGrant::State state = Participation(job, exchange_, std::move(blank), context).run();
  if (state == PieceGrant::State::shard_complete) throw LeftToMerge();
  if (state != PieceGrant::State::complete) throw Cancelled();
}

}  // namespace lightsout::runs
