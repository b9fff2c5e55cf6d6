#pragma once

#include <algorithm>
#include <mutex>

#include <lightsout/io/table.hpp>
#include <lightsout/runs/status.hpp>

namespace lightsout::runs {

class MethodSet {
 public:
  void add(Method method) { bits_ |= 1U << static_cast<unsigned>(method); }
  void add(const MethodSet& other) { bits_ |= other.bits_; }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    for (unsigned bit = 0; bits_ >> bit != 0; ++bit) {
      if ((bits_ >> bit & 1) != 0) names.emplace_back(name_of(static_cast<Method>(bit)));
    }
    return names;
  }

 private:
  unsigned bits_ = 0;
};

/// The finished rows of a task that is still running, which the writer may take from another
/// thread.
struct EarlyRows {
  std::mutex sharing;
  std::string text;
  /// How much of the text is in the output.
  std::size_t written = 0;
};

/// A task's results on their way to the writer.
struct Rows : TextBuffer {
  /// In place of the text, where the rows stay values: each in full, after the last.
  ValueList values = {};
  Status code = Status::done;
  /// Those that made the rows, for the provenance.
  MethodSet methods = {};
  /// Set while the task runs, if its rows need not wait for its end.
  EarlyRows* early = nullptr;

  /// Before each item: no estimate is sure enough to let finished rows wait for the next.
  void offer_finished() {
    if (early == nullptr || text.empty()) return;
    const std::lock_guard lock(early->sharing);
    early->text += text;
    text.clear();
  }

  /// Records a failure that the run goes on from.
  void note(Status failure, std::string message = {}) {
    code = std::max(code, failure);
    if (!message.empty()) messages.push_back(std::move(message));
  }
};

}  // namespace lightsout::runs
