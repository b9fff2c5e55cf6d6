// FLINT and GMP abort the process when an allocation fails. Here that throws instead.
#pragma once

namespace lightsout::modular {

/// While one lives, a failed allocation of FLINT or GMP on this thread throws LimitError. Their
/// other users in the process notice nothing, and one that gave GMP an allocator of its own keeps
/// it.
///
/// Neither library expects that, so the thread's objects may then be half changed. They must not be
/// used or cleared: the last FlintUse to end frees their large blocks. So no such object may
/// outlive that one, or be seen by another thread.
class FlintUse {
 public:
  FlintUse();
  FlintUse(const FlintUse&) = delete;
  FlintUse& operator=(const FlintUse&) = delete;
  ~FlintUse();

  static bool has_failed();
};

}  // namespace lightsout::modular
