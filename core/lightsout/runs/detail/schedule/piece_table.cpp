#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

#include <boost/icl/interval_set.hpp>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/runs/detail/schedule/piece_table.hpp>

namespace lightsout::runs {

class PieceTable::Job {
 public:
  explicit Job(const PieceReport& report)
      : needed_until(report.needed_until), name_(report.job), count_(report.count) {
    unclaimed_ += interval({0, count_});
  }

  // Several shards may hold the same piece, and its findings must count once.
  void add(PieceReport report, bool is_news) {
    for (Finding& finding : report.findings) {
      if (!boost::icl::contains(done_, finding.piece)) findings_.push_back(std::move(finding));
    }
    for (const Span& span : report.done) {
      done_ += interval(span);
      unclaimed_ -= interval(span);
      claimed_ -= interval(span);
      if (is_news) newly_done_ += interval(span);
    }
    if (!is_news) findings_told_ = findings_.size();
  }

  PieceGrant grant(const PieceRequest& request, const std::optional<Shard>& shard) {
    claimed_ -= interval(request.returned);
    unclaimed_ += interval(request.returned);
    PieceGrant grant;
    while (request.wanted > 0 && grant.pieces.size() == 0 && !unclaimed_.empty()) {
      const Span free{unclaimed_.begin()->lower(), unclaimed_.begin()->upper()};
      const Span own = shard && request.divided ? next_run(*shard, free.first) : free;
      const std::uint64_t end = std::min({free.end, own.end, own.first + request.wanted});
      unclaimed_ -= interval({free.first, end});
      grant.pieces = {std::min(own.first, end), end};
    }
    claimed_ += interval(grant.pieces);
    grant.begun = !done_.empty();
    if (unclaimed_.empty() && claimed_.empty()) {
      grant.state = boost::icl::length(done_) == count_ ? PieceGrant::State::complete
                                                        : PieceGrant::State::shard_complete;
    }
    for (std::uint64_t i = request.findings_read; i < findings_.size(); ++i)
      grant.new_findings.push_back(findings_[i].numbers);
    return grant;
  }

  void tell_news(std::vector<PieceReport>& news) {
    if (newly_done_.empty()) return;
    PieceReport report{name_, count_, needed_until, {}, {}};
    for (const auto& span : std::exchange(newly_done_, {}))
      report.done.push_back({span.lower(), span.upper()});
    for (; findings_told_ < findings_.size(); ++findings_told_)
      report.findings.push_back(findings_[findings_told_]);
    news.push_back(std::move(report));
  }

  Position needed_until;

 private:
  using Interval = boost::icl::right_open_interval<std::uint64_t>;
  using Set = boost::icl::interval_set<std::uint64_t, std::less, Interval>;

  static Interval interval(Span span) { return {span.first, span.end}; }

  std::string name_;
  std::uint64_t count_;
  Set unclaimed_;
  Set claimed_;
  Set done_;
  Set newly_done_;
  std::vector<Finding> findings_;
  std::size_t findings_told_ = 0;
};

PieceTable::PieceTable(std::vector<PieceReport> stored, std::optional<Shard> shard,
                       bool gathers_news)
    : shard_(shard), gathers_news_(gathers_news) {
  for (PieceReport& report : stored) {
    Job& job = job_of(report);
    job.add(std::move(report), false);
  }
}

PieceTable::~PieceTable() = default;

PieceTable::Job& PieceTable::job_of(const PieceReport& report) {
  std::unique_ptr<Job>& job = jobs_[{report.job, report.count}];
  if (!job) job = std::make_unique<Job>(report);
  job->needed_until = std::max(job->needed_until, report.needed_until);
  return *job;
}

PieceGrant PieceTable::exchange(PieceRequest request, int rank) {
  const std::lock_guard lock(using_);
  if (request.report.needed_until <= written_) return {PieceGrant::State::abandoned, {}, {}};
  pieces_by_rank_.resize(std::max<std::size_t>(pieces_by_rank_.size(), rank + 1));
  for (const Span& span : request.report.done) pieces_by_rank_[rank] += span.size();
  Job& job = job_of(request.report);
  job.add(std::exchange(request.report, {}), gathers_news_ && request.kept);
  return job.grant(request, shard_);
}

std::vector<PieceReport> PieceTable::take_news() {
  const std::lock_guard lock(using_);
  std::vector<PieceReport> news = std::exchange(news_of_forgotten_, {});
  for (auto& [key, job] : jobs_) job->tell_news(news);
  return news;
}

// A shard's pieces are its result.
void PieceTable::forget_before(Position written) {
  const std::lock_guard lock(using_);
  written_ = written;
  std::erase_if(jobs_, [&](const auto& entry) {
    if (entry.second->needed_until > written) return false;
    if (shard_) entry.second->tell_news(news_of_forgotten_);
    return true;
  });
}

std::vector<std::uint64_t> PieceTable::pieces_by_rank() const {
  const std::lock_guard lock(using_);
  return pieces_by_rank_;
}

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
      if (wanted < job_.work.together(granted.first)) {
        wanted = job_.work.together(granted.first);
        continue;
      }
      const Clock::time_point start = Clock::now();
      request.report.done = {{granted.first, granted.first}};
      while (request.returned.size() > 0 && !failed_ && Clock::now() - start < 2 * target) {
        const std::uint64_t first = request.returned.first;
        const std::uint64_t together = job_.work.together(first);
        // The end of a claim must not cut a run short.
        if (first > granted.first && together > request.returned.size()) break;
        const std::uint64_t end = std::min(first + together, request.returned.end);
        for (const auto& [piece, findings] : job_.work.run(first, end, context_))
          request.report.findings.push_back({piece, pack_numbers(findings)});
        request.report.done[0].end = request.returned.first = end;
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

bool TaskCheckpoint::has_begun(const std::string& job, std::uint64_t pieces) {
  PieceRequest request{{job, pieces, needed_until_, {}, {}}, {}};
  request.findings_read = UINT64_MAX;
  return exchange_.ask(std::move(request)).begun;
}

void TaskCheckpoint::complete(const detail::PieceJob& job, const Context& context) {
  PieceRequest blank{{job.name, job.count, needed_until_, {}, {}}, {}};
  blank.divided = divided_ && job.last;
  blank.kept = job.worth_storing;
  const PieceGrant::State state = Participation(job, exchange_, std::move(blank), context).run();
  if (state == PieceGrant::State::shard_complete) throw LeftToMerge();
  if (state != PieceGrant::State::complete) throw Cancelled();
}

}  // namespace lightsout::runs
