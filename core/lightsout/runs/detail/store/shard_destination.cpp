#include <algorithm>
#include <mutex>

#include <lightsout/runs/detail/store/resuming.hpp>

namespace lightsout::runs {
namespace {

class ShardDestination : public Destination {
 public:
  ShardDestination(OutputFile& output, const StoreRequest& request, EarlierRun earlier)
      : output_(output),
        record_(output, request, earlier),
        end_{1, {}, request.header, request.time_limit, {}} {
    if (!earlier.journal) return;
    stored_ = std::move(earlier.journal->work);
    kept_bytes_ = earlier.journal->whole_bytes;
    end_.records = earlier.journal->records;
  }

  bool keeps_work() const override { return true; }
  StoredWork stored_work() override { return std::move(stored_); }

  void write(const Block& block, BlockState state) override {
    const std::lock_guard lock(writing_);
    record_.provenance.methods.add(block.rows.methods);
    if (state == BlockState::fresh && block.items > 0) append(journal_line(block));
  }

  void save(const Unsaved& work) override {
    output_.require_in_place();
    const std::string lines = journal_lines(work);
    {
      const std::lock_guard lock(writing_);
      if (!lines.empty()) append(lines);
    }
    output_.sync();
  }

  void end(const Ending& ending) override {
    const std::lock_guard lock(writing_);
    if (!ending.outline && !started_ && ending.code != Status::stopped) return;
    if (ending.outline) {
      append("");
      record_.note(ending);
      end_.outline = *ending.outline;
      end_.runs = record_.provenance.runs;
      append(journal_line(end_));
      output_.sync();
      output_.confirm();
    }
    record_.note(ending);
    record_.write();
    if (ending.outline) record_.replace_original();
  }

 private:
  void append(const std::string& lines) {
    if (!started_) {
      if (!output_.file().empty()) {
        record_.begin();
        remove_checkpoint(output_.file());
        output_.cut_to(kept_bytes_);
      }
      started_ = true;
      if (kept_bytes_ == 0)
        output_.write(journal_start(JournalKind::shard, record_.provenance.experiment));
    }
    output_.write(lines);
    end_.records += std::ranges::count(lines, '\n');
  }

  OutputFile& output_;
  RunRecord record_;
  ShardEnd end_;
  StoredWork stored_;
  std::uint64_t kept_bytes_ = 0;
  std::mutex writing_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Destination> shard_destination(OutputFile& output, const StoreRequest& request) {
  return std::make_unique<ShardDestination>(output, request,
                                            EarlierRun(output, request, JournalKind::shard));
}

}  // namespace lightsout::runs
