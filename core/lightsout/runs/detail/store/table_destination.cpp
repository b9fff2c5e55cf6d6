// Rows go straight to the table. The checkpoint marks how far the table is good, and holds the work
// that has no place in it yet. Resuming cuts the table back to the last mark that it agrees with.
#include <algorithm>
#include <mutex>

#include <fmt/core.h>

#include <lightsout/runs/detail/store/checksum.hpp>
#include <lightsout/runs/detail/store/provenance.hpp>
#include <lightsout/runs/detail/store/resuming.hpp>

namespace lightsout::runs {
namespace {

std::string_view last_line_of(std::string_view text) {
  constexpr std::size_t kLongestKept = 4096;
  const std::string_view line = text.substr(text.rfind('\n', text.size() - 2) + 1);
  return line.size() <= kLongestKept ? line : "";
}

class TableDestination : public Destination {
 public:
  TableDestination(OutputFile& output, const StoreRequest& request, EarlierRun earlier)
      : output_(output),
        header_(request.header),
        record_(output, request, earlier),
        was_empty_(output.bytes_on_disk() == 0) {
    if (request.starts_over) return;
    std::vector<Mark> marks;
    if (earlier.journal) {
      marks = std::move(earlier.journal->marks);
      stored_ = std::move(earlier.journal->work);
      checkpoint_bytes_ = earlier.journal->whole_bytes;
    }
    if (earlier.provenance && earlier.provenance->end) marks.push_back(*earlier.provenance->end);
    find_start(marks);
    keep_changed_rows(marks, earlier.provenance);
    if (mark_.bytes > 0) output.fit_table_to_name();
    stored_.start = mark_;
    saved_next_ = mark_.next;
    std::erase_if(stored_.pieces,
                  [&](const PieceReport& report) { return report.needed_until <= mark_.next; });
  }

  bool keeps_work() const override { return true; }
  StoredWork stored_work() override { return std::move(stored_); }
  bool takes_parts() const override { return true; }

  void write(const Block& block, BlockState state) override {
    const std::lock_guard lock(writing_);
    if (!block.rows.text.empty()) {
      start_table();
      output_.write(block.rows.text);
      wrote_rows_ = true;
    }
    if (state == BlockState::part) parts_ += block.rows.text;
    if (state == BlockState::part || state == BlockState::broken) return;
    advance(std::exchange(parts_, {}));
    advance(block.rows.text);
    mark_.next = block.end();
    mark_.stream = block.stream;
    mark_.code = std::max(mark_.code, block.rows.code);
    mark_.methods.add(block.rows.methods);
  }

  void save(const Unsaved& work) override {
    const std::lock_guard saving(saving_);
    output_.require_in_place();
    std::string lines = journal_lines(work);
    {
      const std::lock_guard lock(writing_);
      if (was_empty_ && !lines.empty()) start_table();
      if (mark_.next != saved_next_) lines += journal_line(current_mark());
      saved_next_ = mark_.next;
      if (lines.empty()) return;
      if (!checkpoint_) {
        // The table's lock covers it, and one of its own would keep SMB from reading its blocks.
        checkpoint_.emplace(checkpoint_path(output_.file()), OutputFile::Lock::none, output_.run());
        checkpoint_->cut_to(checkpoint_bytes_);
        if (checkpoint_bytes_ == 0)
          checkpoint_->write(journal_start(JournalKind::checkpoint, record_.provenance.experiment));
      }
    }
    output_.sync();
    checkpoint_->write(lines);
    checkpoint_->sync();
  }

  void end(const RunEnd& ending) override {
    const std::scoped_lock lock(saving_, writing_);
    output_.require_in_place();
    const bool has_rows = wrote_rows_ || (output_.original() ? mark_.bytes > header_.size()
                                                             : started_ || mark_.bytes > 0);
    // With every row missing, a header alone would only replace what the file held.
    if (!has_rows && ending.outline && ending.code == Status::limit) {
      if (checkpoint_) remove_checkpoint(output_.file());
      if (output_.original()) remove_table(output_.file());
      return;
    }
    if (!started_ && !ending.outline && !checkpoint_ && ending.code != Status::stopped) return;
    if (ending.outline) start_table();
    record_.note(ending);
    Provenance& provenance = record_.provenance;
    provenance.methods = mark_.methods;
    if (ending.outline) {
      output_.sync();
      output_.confirm();
      // Without a pipe's checksum, nothing would show that a later run has the same input.
      if (piped_options(provenance.experiment).empty() || !mark_.stream.empty())
        provenance.end = current_mark();
    }
    record_.write();
    if (!ending.outline) return;
    remove_checkpoint(output_.file());
    // The provenance has the last mark, so a failure from here on leaves nothing to save.
    saved_next_ = mark_.next;
    record_.replace_original();
  }

 private:
  // A mark is good if the table agrees with it up to its last line, which can be written anew.
  void find_start(std::vector<Mark>& marks) {
    const auto before_last_line = [](const Mark& mark) {
      return mark.bytes - mark.last_line.size();
    };
    std::ranges::stable_sort(marks, {}, &Mark::next);
    const std::unique_ptr<std::istream> table = read_lines(output_.source());
    Checksum of_table;
    std::uint64_t read = 0;
    for (const Mark& mark : marks) {
      if (before_last_line(mark) < read) continue;
      read += add_from(*table, before_last_line(mark) - read, of_table);
      const Checksum whole = Checksum(of_table).add(mark.last_line);
      if (read != before_last_line(mark) || whole.text() != mark.checksum) continue;
      mark_ = mark;
      checksum_ = whole;
    }
    std::string line(mark_.last_line.size(), '\0');
    read_lines(output_.source(), before_last_line(mark_))
        ->read(line.data(), static_cast<std::streamsize>(line.size()));
    if (line != mark_.last_line) torn_line_ = mark_.last_line;
  }

  // What is about to be cut off may be someone's work, unless it was written after the last mark.
  void keep_changed_rows(const std::vector<Mark>& marks, const std::optional<Provenance>& earlier) {
    const bool misses_mark = !marks.empty() && mark_.next < marks.back().next;
    const bool had_all_rows = earlier && earlier->complete && earlier->exit_code == Status::done;
    if (!misses_mark && !had_all_rows) return;
    const bool has_more = read_lines(output_.source(), mark_.bytes)->peek() != EOF;
    if (!misses_mark && !has_more) return;
    output_.run().tell(fmt::format(
        "{} was cut or changed, so its rows from byte {} on are made again{}", output_.name(),
        mark_.bytes, has_more ? "; it is kept as it was in " + output_.copy_aside() : ""));
  }

  // The provenance says that the table is unfinished before the table changes.
  void start_table() {
    if (started_) return;
    if (!checkpoint_ && checkpoint_bytes_ == 0) remove_checkpoint(output_.file());
    record_.begin();
    output_.cut_to(mark_.bytes - torn_line_.size());
    started_ = true;
    output_.write(mark_.bytes == 0 ? header_ : torn_line_);
    if (mark_.bytes == 0) advance(header_);
  }

  void advance(std::string_view text) {
    if (text.empty()) return;
    checksum_.add(text);
    mark_.bytes += text.size();
    mark_.last_line = last_line_of(text);
  }

  const Mark& current_mark() {
    mark_.checksum = checksum_.text();
    return mark_;
  }

  OutputFile& output_;
  std::string header_;
  RunRecord record_;
  bool was_empty_;
  StoredWork stored_;
  std::string torn_line_;

  // Rows need not wait while the checkpoint is written.
  std::mutex saving_;
  std::optional<OutputFile> checkpoint_;
  std::uint64_t checkpoint_bytes_ = 0;
  Position saved_next_;

  std::mutex writing_;
  bool started_ = false;
  bool wrote_rows_ = false;
  // The text of the present block that is written already.
  std::string parts_;
  Mark mark_;
  Checksum checksum_;
};

}  // namespace

std::unique_ptr<Destination> table_destination(OutputFile& output, const StoreRequest& request) {
  EarlierRun earlier(output, request, JournalKind::checkpoint);
  if (request.starts_over && earlier.provenance && earlier.provenance->complete) {
    output.start_replacement(Contents::of(output.source()));
    output.claim();
  }
  return std::make_unique<TableDestination>(output, request, std::move(earlier));
}

}  // namespace lightsout::runs
