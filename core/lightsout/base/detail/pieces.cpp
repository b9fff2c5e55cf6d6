#include <algorithm>
#include <mutex>

#include <lightsout/base/detail/pieces.hpp>
#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/error.hpp>

namespace lightsout::detail {

ScopedCheckpoint::ScopedCheckpoint(Context context, std::function<std::string()> name)
    : context_(std::move(context)), inner_(context_.checkpoint), name_(std::move(name)) {
  if (inner_ != nullptr) context_.checkpoint = this;
}

bool ScopedCheckpoint::has_begun(const std::string& job, std::uint64_t pieces) {
  return inner_->has_begun(name_() + ": " + job, pieces);
}

void ScopedCheckpoint::complete(const PieceJob& job, const Context& context) {
  PieceJob named = job;
  named.name = name_() + ": " + job.name;
  inner_->complete(named, context);
}

void run_pieces(const PieceJob& job, const Context& context) {
  SharedProgress progress(context, 1);
  const Context polling = progress.polling();
  const auto run = [&](std::uint64_t piece, std::uint64_t end, const Context& /*unused*/) {
    progress.reach(job.share_before ? job.share_before(piece)
                                    : static_cast<double>(piece) / static_cast<double>(job.count));
    return job.work.run(piece, end, polling);
  };
  constexpr double kWorthKeeping = 0.01;
  if (context.checkpoint != nullptr && job.seconds > kWorthKeeping &&
      (job.worth_storing || context.checkpoint->is_shared())) {
    PieceJob watched = job;
    watched.work.run = run;
    context.checkpoint->complete(watched, {context.threads, context.memory, polling.progress});
  } else {
    std::mutex sharing;
    std::uint64_t next = 0;
    const auto claim = [&] {
      const std::lock_guard lock(sharing);
      const std::uint64_t first = next;
      if (first < job.count) next = std::min(first + job.work.together(first), job.count);
      return std::pair(first, next);
    };
    const auto threads =
        static_cast<int>(std::min<std::uint64_t>(thread_count(context), job.count));
    parallel_for(threads, std::max(threads, 1), [&](std::size_t /*index*/, int /*thread*/) {
      try {
        for (auto pieces = claim(); pieces.first < pieces.second; pieces = claim()) {
          for (const auto& [piece, findings] : run(pieces.first, pieces.second, polling)) {
            const std::lock_guard lock(sharing);
            job.absorb(findings);
          }
        }
      } catch (...) {
        const std::lock_guard lock(sharing);
        next = job.count;
        throw;
      }
    });
  }
  progress.reach(1);
}

bool has_begun(const std::string& job, std::uint64_t pieces, const Context& context) {
  return context.checkpoint != nullptr && context.checkpoint->has_begun(job, pieces);
}

void require_findings_fit(bool fit) {
  if (!fit) throw InputError("the stored work does not fit the job");
}

}  // namespace lightsout::detail
