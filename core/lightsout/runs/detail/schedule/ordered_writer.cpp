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
    if (const auto running = running_.extract(number)) {
      entry.block.rows.text.insert(0, running.mapped().text);
      entry.written_bytes = running.mapped().written;
    }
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

EarlyRows* OrderedWriter::expect(std::uint64_t number) {
  const std::lock_guard lock(writing_);
  return &running_[number];
}

void OrderedWriter::write_early_rows() noexcept {
  const std::lock_guard lock(writing_);
  const auto first = running_.find(written_);
  if (first == running_.end() || stopped_ || closed_) return;
  try {
    auto& [sharing, text, written] = first->second;
    Block part;
    {
      const std::lock_guard shared(sharing);
      part.rows.text = text.substr(std::exchange(written, text.size()));
    }
    if (!part.rows.text.empty()) destination_.write(part, Destination::BlockState::part);
  } catch (...) {
    if (!stopped_.exchange(true)) failure_ = std::current_exception();
    changed_.notify_all();
  }
}

void OrderedWriter::write(const Entry& entry) {
  if (closed_) return;
  using State = Destination::BlockState;
  // The entry stays whole, since it is saved if this fails.
  std::optional<Block> rest;
  if (entry.written_bytes > 0) rest.emplace(entry.block).rows.text.erase(0, entry.written_bytes);
  destination_.write(rest ? *rest : entry.block, entry.failure ? State::broken
                                                 : entry.saved ? State::saved
                                                               : State::fresh);
  closed_ = destination_.is_closed();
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
  if (closed_) return blocks;
  for (auto& [number, entry] : waiting_) {
    if (!entry.failure && entry.block.items > 0 && !std::exchange(entry.saved, true))
      blocks.push_back(entry.block);
  }
  return blocks;
}

}  // namespace lightsout::runs
