#pragma once

#include <string>
#include <vector>

#include <lightsout/solve/method.hpp>

namespace lightsout::cli {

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

}  // namespace lightsout::cli
