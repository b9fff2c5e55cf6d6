// How a computation is done, what it may use, and what ends it early.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>

namespace lightsout {

// The two ways to end a computation from outside it.

/// By default there is none.
struct Deadline {
  static Deadline after(double seconds);

  bool is_set() const { return seconds < std::numeric_limits<double>::infinity(); }
  double elapsed() const;
  bool has_passed() const { return is_set() && elapsed() >= seconds; }

  /// In seconds, on a steady clock.
  double start = 0;
  double seconds = std::numeric_limits<double>::infinity();
};

/// Asks computations to stop, from any thread or from a signal handler.
class StopToken {
 public:
  /// A program that would sooner exit than wait gives `exit_now`. That is called once a stop has
  /// been requested, no row is half written, and a sweep's finished work is saved.
  constexpr explicit StopToken(void (*exit_now)() = nullptr) : exit_now_(exit_now) {}

  void request_stop() {
    requested_ = true;
    exit_if_due();
  }
  bool stop_requested() const { return requested_; }
  bool exits() const { return exit_now_ != nullptr; }

  /// While one lives, `exit_now` waits. The token may be null.
  class ExitDelay {
   public:
    explicit ExitDelay(StopToken* token) : token_(token) {
      if (token_ == nullptr) return;
      ++token_->delays_;
      // A handler on another thread may be past its test already.
      if (!token_->requested_) return;
      --token_->delays_;
      token_->exit_if_due();
      ++token_->delays_;
    }
    ExitDelay(const ExitDelay&) = delete;
    ExitDelay& operator=(const ExitDelay&) = delete;
    ~ExitDelay() {
      if (token_ == nullptr) return;
      --token_->delays_;
      token_->exit_if_due();
    }

   private:
    StopToken* token_;
  };

 private:
  void exit_if_due() const {
    if (exits() && requested_ && delays_ == 0) exit_now_();
  }

  void (*exit_now_)();
  std::atomic<bool> requested_ = false;
  std::atomic<int> delays_ = 0;
};

class Checkpoint;

/// What a computation may use, and what ends it early. No result depends on it.
///
/// A search that is ended early returns its best so far, with a bound. Any other computation throws
/// Cancelled.
struct Context {
  /// 0 stands for `default_threads()`.
  int threads = 0;

  /// In bytes; 0 stands for `available_memory()`. A larger job throws LimitError before it starts.
  std::uint64_t memory = 0;

  /// Called now and then with the share done, from 0 to 1: on any thread, but never on two at
  /// once. Returning false stops the computation.
  std::function<bool(double)> progress = {};

  /// Keeps the finished parts of a long search or sieve; see CheckpointFile.
  Checkpoint* checkpoint = nullptr;

  Deadline deadline = {};
  StopToken* stop = nullptr;

  /// Gets a line of text before a job that may take over 20 seconds of processor time.
  std::function<void(std::string_view)> announce = {};

  /// The same context, with a deadline this far from now if `seconds` is given.
  Context within(std::optional<double> seconds) const {
    Context timed = *this;
    if (seconds) timed.deadline = Deadline::after(*seconds);
    return timed;
  }
};

namespace detail {
struct PieceJob;
}

/// Knows which pieces of a long job were done by an earlier run, or are done by other processes.
/// A sweep brings its own, and CheckpointFile is the one for a single computation.
class Checkpoint {
 public:
  virtual ~Checkpoint() = default;

  /// Whether other processes work on the same jobs at the same time.
  virtual bool is_shared() const { return false; }
  /// How many processes divide a job, at the same time or not.
  virtual double processes() const { return 1; }
  /// Whether any piece of the job with this name and count is done.
  virtual bool has_begun(const std::string& job, std::uint64_t pieces) = 0;
  /// Runs the pieces that fall to this process, and returns once all findings are absorbed. The
  /// context reports no progress, and is only asked whether to stop.
  virtual void complete(const detail::PieceJob& job, const Context& context) = 0;
};

enum class Method {
  automatic,
  dense,       ///< elimination on the whole matrix; any puzzle
  chase,       ///< light chasing, then elimination on what is left; any puzzle, best if sparse
  gcd,         ///< polynomials; the plus rule on a flat board without holes
  sieve,       ///< the same boards, by the divisors of their periods; for the nullity only
  formula,     ///< the closed form; the row-col rule without holes
  narrow,      ///< elimination along a tree of groups of buttons; trees, strips and the like
  roots,       ///< a count of common roots; a symmetric 3x3 stencil without holes; the nullity only
  polynomial,  ///< rows as polynomials; the same boards, and any stencil on a cylinder or a torus
  strip,       ///< rows as vectors; any stencil on a flat board without holes, best if it is thin
};

/// How a question is answered.
struct Options {
  Method method = Method::automatic;
  /// Whether the answer is also replayed, and found by a second method. A difference throws
  /// CheckError.
  bool check = false;
};

enum class Search {
  automatic,
  gray,    ///< visits every vector, one basis vector at a time: the reference
  walsh,   ///< scores every vector by a blocked Walsh-Hadamard transform
  split,   ///< transforms four classes of positions apart, and joins their best
  sets,    ///< raises a bound over disjoint information sets; quick where the least weight is small
  states,  ///< fills a table of all the cosets; for a subspace with at most 32 parity checks
  narrow,  ///< a dynamic programme for trees and strips; it needs a puzzle, and so a Minimizer
};

struct SearchOptions {
  Search search = Search::automatic;
  /// How many of the lightest vectors to return.
  std::size_t keep = 1;
  /// Whether the split may skip what the symmetries make needless. Without it, `sets` and `narrow`
  /// also take the positions in another order, which serves a check. No proven result depends on
  /// it.
  bool use_symmetry = true;
  /// How many of each class's best scores the split keeps at first; 0 lets it choose.
  std::size_t list_length = 0;
  /// Search::automatic starts no proof that it expects to take one thread longer than this.
  double most_seconds = 3e5;
};

}  // namespace lightsout
