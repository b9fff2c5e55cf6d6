#include <utility>

#include <lightsout/runs/detail/schedule/ordered_writer.hpp>

namespace lightsout::runs {
namespace {

std::size_t bytes_of(const OrderedWriter::Entry& entry) {
  return entry.block.rows.text.size() + sizeof(Value) * entry.block.rows.values.size() + 256;
}

}  // namespace

void OrderedWriter::add(std::uint64_t number, Entry entry) noexcept {
  const std::lock_guard lock(writing_);
  try {
    waiting_bytes_ += bytes_of(entry);
    waiting_.emplace(number, std::move(entry));
    while (!stopped_ && !waiting_.empty() && waiting_.begin()->first == written_) {
      write(waiting_.begin()->second);
      waiting_bytes_ -= bytes_of(waiting_.begin()->second);
      waiting_.erase(waiting_.begin());
      ++written_;
    }
  } catch (...) {
    if (!stopped_.exchange(true)) failure_ = std::current_exception();
  }
  changed_.notify_all();
}

void OrderedWriter::write(const Entry& entry) {
  using State = Destination::BlockState;
  destination_.write(entry.block, entry.failure ? State::broken
                                  : entry.saved ? State::saved
                                                : State::fresh);
  for (const std::string& message : entry.block.rows.messages) run_.tell(message);
  code_ = std::max(code_, entry.block.rows.code);
  if (entry.failure) std::rethrow_exception(entry.failure);
  on_written_(entry.block.end());
}

void OrderedWriter::fail(std::exception_ptr failure) {
  const std::lock_guard lock(writing_);
  if (!stopped_.exchange(true)) failure_ = std::move(failure);
  changed_.notify_all();
}

void OrderedWriter::wait_for_room() {
  if (has_room()) return;
  std::unique_lock lock(writing_);
  changed_.wait(lock, [this] { return has_room(); });
}

Status OrderedWriter::wait_for(std::uint64_t count) {
  std::unique_lock lock(writing_);
  changed_.wait(lock, [&] { return written_ == count || stopped_; });
  if (failure_) std::rethrow_exception(failure_);
  return code_;
}

std::vector<Block> OrderedWriter::take_unsaved() {
  const std::lock_guard lock(writing_);
  std::vector<Block> blocks;
  for (auto& [number, entry] : waiting_) {
    if (!entry.failure && entry.block.items > 0 && !std::exchange(entry.saved, true))
      blocks.push_back(entry.block);
  }
  return blocks;
}

}  // namespace lightsout::runs
