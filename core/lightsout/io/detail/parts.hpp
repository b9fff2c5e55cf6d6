#pragma once

#include <algorithm>
#include <iterator>
#include <string_view>

namespace lightsout::detail {

/// The parts of a text between any of the `separators`, empty ones included. They are found one at
/// a time, since a list of them could take many times the memory of the text.
class Parts {
 public:
  using value_type = std::string_view;
  using difference_type = std::ptrdiff_t;

  Parts(std::string_view text, std::string_view separators) : rest_(text), separators_(separators) {
    measure();
  }

  Parts begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t /*end*/) const { return ended_; }
  std::string_view operator*() const { return rest_.substr(0, length_); }
  void operator++(int) { ++*this; }
  Parts& operator++() {
    ended_ = length_ == rest_.size();
    if (!ended_) rest_.remove_prefix(length_ + 1);
    measure();
    return *this;
  }

 private:
  void measure() {
    length_ = separators_.size() == 1
                  ? std::min(rest_.find(separators_[0]), rest_.size())
                  : std::ranges::find_first_of(rest_, separators_) - rest_.begin();
  }

  std::string_view rest_;
  std::string_view separators_;
  std::size_t length_ = 0;
  bool ended_ = false;
};

}  // namespace lightsout::detail
