#pragma once

#include <deque>

#include <lightsout/io/input.hpp>

namespace lightsout::detail {

struct Line {
  std::string_view text;
  std::size_t number = 0;
};

/// An input's lines, for a grammar that must see what follows a line to know what it is.
class LineQueue {
 public:
  explicit LineQueue(Input& input) : input_(input) {}

  /// The next line, or one after it; null past the end. A Line lasts until it is popped, but
  /// looking further ahead moves its text.
  const Line* peek(std::size_t ahead = 0) {
    while (lines_.size() <= ahead) {
      if (!lines_.empty() && lines_.back().copy.empty()) {
        Held& last = lines_.back();
        input_.require_room(lines_.size() * (sizeof last + last.line.text.size()), "the lines");
        last.line.text = last.copy.assign(last.line.text);
      }
      const std::optional<std::string_view> text = input_.read_line();
      if (!text) return nullptr;
      lines_.push_back({{*text, input_.line_number()}, {}});
    }
    return &lines_[ahead].line;
  }

  void pop() { lines_.pop_front(); }

  const Input& input() const { return input_; }

 private:
  struct Held {
    Line line;
    std::string copy;
  };

  Input& input_;
  std::deque<Held> lines_;
};

}  // namespace lightsout::detail
