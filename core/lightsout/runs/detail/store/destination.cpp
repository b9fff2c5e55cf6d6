#include <algorithm>
#include <mutex>

#include <lightsout/runs/detail/store/destination.hpp>
#include <lightsout/runs/detail/store/resuming.hpp>

namespace lightsout::runs {
namespace {

class PlainDestination : public Destination {
 public:
  explicit PlainDestination(OutputFile& output) : output_(output) {}

  std::function<void(std::string_view)> sink() override {
    return [this](std::string_view text) { output_.write(text); };
  }

  bool takes_parts() const override { return true; }

  void write(const Block& block, BlockState /*state*/) override {
    if (!block.rows.text.empty()) output_.write(block.rows.text);
  }

  void end(const RunEnd& ending) override {
    if (ending.outline) output_.finish(ending.code);
  }

 private:
  OutputFile& output_;
};

class ValueDestination : public Destination {
 public:
  explicit ValueDestination(std::function<void(const ValueList&)> visit)
      : visit_(std::move(visit)) {}

  void write(const Block& block, BlockState /*state*/) override { visit_(block.rows.values); }
  void end(const RunEnd& /*ending*/) override {}

 private:
  std::function<void(const ValueList&)> visit_;
};

}  // namespace

std::unique_ptr<Destination> value_destination(std::function<void(const ValueList&)> visit) {
  return std::make_unique<ValueDestination>(std::move(visit));
}

std::unique_ptr<Destination> plain_destination(OutputFile& output) {
  return std::make_unique<PlainDestination>(output);
}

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

  void end(const RunEnd& ending) override {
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
