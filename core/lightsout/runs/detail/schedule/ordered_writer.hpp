#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>

#include <lightsout/runs/detail/store/destination.hpp>

namespace lightsout::runs {

/// Writes each block as soon as all the earlier ones are written. Any thread may call it.
class OrderedWriter {
 public:
  struct Entry {
    Block block;
    std::exception_ptr failure;
    bool saved = false;
    /// How much of its text went out early.
    std::size_t written_bytes = 0;
  };

  /// `on_written` hears how far the output has come.
  OrderedWriter(Destination& destination, const RunOptions& run, Status code_so_far,
                std::function<void(Position)> on_written)
      : destination_(destination),
        run_(run),
        on_written_(std::move(on_written)),
        code_(code_so_far) {}

  /// The numbers count from 0. A failure stops the sweep once its turn comes.
  void add(std::uint64_t number, Entry entry) noexcept;
  /// Where the task of this number offers its rows. It lasts until the number is added.
  EarlyRows* expect(std::uint64_t number);
  /// Writes what the task whose turn it is has offered.
  void write_early_rows() noexcept;
  /// Stops the sweep now.
  void fail(std::exception_ptr failure);

  /// Whether nothing more will be written.
  bool stopped() const { return stopped_; }
  /// Whether the destination wants no more, so that later blocks count for nothing.
  bool closed() const { return closed_; }
  /// Whether the waiting blocks take little enough memory for another task to start.
  bool has_room() const { return waiting_bytes_ < kMostWaitingBytes || stopped_; }
  void wait_for_room();
  /// Waits until this many blocks are written, and returns their exit code, or throws the failure.
  Status wait_for(std::uint64_t count);

  /// The waiting blocks that no earlier call gave.
  std::vector<Block> take_unsaved();

 private:
  static constexpr std::size_t kMostWaitingBytes = 32 << 20;

  void write(const Entry& entry);

  Destination& destination_;
  const RunOptions& run_;
  std::function<void(Position)> on_written_;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> closed_ = false;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::mutex writing_;
  std::condition_variable changed_;
  std::map<std::uint64_t, Entry> waiting_;
  std::map<std::uint64_t, EarlyRows> running_;
  std::uint64_t written_ = 0;
  Status code_;
  std::exception_ptr failure_;
};

}  // namespace lightsout::runs
