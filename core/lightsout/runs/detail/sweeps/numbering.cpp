#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include <lightsout/runs/detail/sweeps/last_step.hpp>

namespace lightsout::runs {
namespace {

class Numbering : public Destination {
 public:
  Numbering(std::unique_ptr<Destination> table, std::uint64_t offset, const OutputFile& output)
      : table_(std::move(table)), next_(offset), output_(output) {}

  bool keeps_work() const override { return table_->keeps_work(); }

  StoredWork stored_work() override {
    StoredWork stored = table_->stored_work();
    const Mark& start = stored.start;
    if (start.bytes == 0) return stored;
    // The last line may be torn in the file, and is then written anew from the mark.
    FileReader file(output_.source());
    std::istreambuf_iterator<char> byte(file);
    for (std::uint64_t at = start.last_line.size(); at < start.bytes; ++at, ++byte)
      next_ += *byte == '\n' ? 1 : 0;
    next_ += start.last_line.empty() ? 0 : 1;
    return stored;
  }

  void write(const Block& block, BlockState state) override {
    Block numbered{block.first, block.items, block.stream, {}};
    numbered.rows.code = block.rows.code;
    numbered.rows.methods = block.rows.methods;
    for (std::string_view rest = block.rows.text; !rest.empty() && !has_ended_;) {
      const std::string_view line = rest.substr(0, rest.find('\n') + 1);
      rest.remove_prefix(line.size());
      has_ended_ = line == kMissingTerm;
      if (has_ended_) {
        output_.run().tell(fmt::format("the b-file ends before term {}, which is missing", next_));
      } else {
        fmt::format_to(std::back_inserter(numbered.rows.text), "{} {}", next_++, line);
      }
    }
    // The table's mark stays before a missing term, so that a resumed run tries it again.
    table_->write(numbered, has_ended_ ? BlockState::broken : state);
  }

  void save(const Unsaved& work) override { table_->save(work); }
  void end(const Ending& ending) override { table_->end(ending); }

 private:
  std::unique_ptr<Destination> table_;
  std::uint64_t next_;
  const OutputFile& output_;
  // After a missing term, no later one has a certain number.
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Destination> numbering(std::unique_ptr<Destination> table, std::uint64_t offset,
                                       const OutputFile& output) {
  return std::make_unique<Numbering>(std::move(table), offset, output);
}

}  // namespace lightsout::runs
