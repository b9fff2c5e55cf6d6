#include "tests/support/sets.hpp"

#include <array>

#include "kernels/dispatch.hpp"
#include "tests/support/catch.hpp"

// clang-format off
namespace lightsout::kernels::emulated_avx512 { extern const Table kTable; }
namespace lightsout::kernels::emulated_avx512_gfni { extern const Table kTable; }
// clang-format on

namespace lightsout::test {
namespace {

std::span<const kernels::Set> emulated_sets() {
#if defined(LIGHTSOUT_EMULATED_SETS)
  static constexpr std::array kSets = {
      kernels::Set{"emulated avx512", &kernels::emulated_avx512::kTable, true},
      kernels::Set{"emulated avx512-gfni", &kernels::emulated_avx512_gfni::kTable, true}};
  return kSets;
#else
  return {};
#endif
}

}  // namespace

void on_every_set(const std::function<void()>& body, bool native_only) {
  struct Restore {
    const kernels::Set& set = kernels::active_set();
    ~Restore() { kernels::activate(set); }
  } const restore;
  for (const auto sets :
       {kernels::sets(), emulated_sets().first(native_only ? 0 : emulated_sets().size())}) {
    for (const kernels::Set& set : sets) {
      if (!set.supported) continue;
      INFO("instruction set " << set.name);
      kernels::activate(set);
      body();
    }
  }
}

}  // namespace lightsout::test
