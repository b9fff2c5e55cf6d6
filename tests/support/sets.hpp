#pragma once

#include <functional>

namespace lightsout::test {

/// Runs `body` with each instruction set active in turn: those that this CPU has, and unless
/// `native_only`, the emulated AVX-512 ones, which are slow.
void on_every_set(const std::function<void()>& body, bool native_only = false);

}  // namespace lightsout::test
