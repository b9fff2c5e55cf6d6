// The sanitizers make a computation, and each start of the command, many times as slow. So under
// them the tests are brief: they make the same kinds of check, on fewer or smaller cases.
#pragma once

#include <cstdlib>

namespace lightsout::test {

/// LIGHTSOUT_TEST_BRIEF makes any build's run brief.
inline bool is_brief() {
#if defined(LIGHTSOUT_SANITIZED)
  return true;
#else
  return std::getenv("LIGHTSOUT_TEST_BRIEF") != nullptr;
#endif
}

/// In a brief run, it keeps one case in `stride`, from the first. In nested loops, a stride that is
/// coprime to the inner loop's length varies both.
class Thinning {
 public:
  explicit Thinning(int stride) : stride_(is_brief() ? stride : 1) {}

  bool skips() { return cases_++ % stride_ != 0; }

 private:
  int stride_;
  int cases_ = 0;
};

}  // namespace lightsout::test
