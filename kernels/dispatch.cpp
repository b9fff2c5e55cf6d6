#include "kernels/dispatch.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace lightsout::kernels {

// clang-format off
namespace portable { extern const Table kTable; }
namespace avx2 { extern const Table kTable; }
namespace avx2_vpclmul { extern const Table kTable; }
namespace avx512 { extern const Table kTable; }
namespace avx512_gfni { extern const Table kTable; }
namespace neon { extern const Table kTable; }
// clang-format on

namespace {

#if defined(__x86_64__)

// Clang's __builtin_cpu_supports does not know this feature.
bool has_lzcnt() {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return __get_cpuid(0x80000001, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_LZCNT) != 0;
}

auto detect() {
  __builtin_cpu_init();
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
                        __builtin_cpu_supports("pclmul") && has_lzcnt();
  const bool has_vpclmul = has_avx2 && __builtin_cpu_supports("vpclmulqdq");
  const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512f") &&
                          __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  const bool has_gfni = has_avx512 && has_vpclmul && __builtin_cpu_supports("gfni") &&
                        __builtin_cpu_supports("avx512vbmi") &&
                        __builtin_cpu_supports("avx512vpopcntdq");
  return std::array{Set{"portable", &portable::kTable, true}, Set{"avx2", &avx2::kTable, has_avx2},
                    Set{"avx2-vpclmul", &avx2_vpclmul::kTable, has_vpclmul},
                    Set{"avx512", &avx512::kTable, has_avx512},
                    Set{"avx512-gfni", &avx512_gfni::kTable, has_gfni}};
}

#elif defined(__aarch64__)

// Without PMULL the portable set runs, which the compiler also lowers to NEON vectors.
auto detect() {
#if defined(__linux__)
  const bool has_pmull = (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0;
#elif defined(__APPLE__)
  const bool has_pmull = true;
#else
  const bool has_pmull = false;
#endif
  return std::array{Set{"portable", &portable::kTable, true},
                    Set{"neon", &neon::kTable, has_pmull}};
}

#else

auto detect() { return std::array{Set{"portable", &portable::kTable, true}}; }

#endif

std::atomic<const Set*>& chosen() {
  static std::atomic<const Set*> set =
      &*std::find_if(sets().rbegin(), sets().rend(), [](const Set& s) { return s.supported; });
  return set;
}

}  // namespace

std::span<const Set> sets() {
  static const auto all = detect();
  return all;
}

const Set& active_set() { return *chosen().load(std::memory_order_relaxed); }

void activate(const Set& set) { chosen().store(&set, std::memory_order_relaxed); }

}  // namespace lightsout::kernels
