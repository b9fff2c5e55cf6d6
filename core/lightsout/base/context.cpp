#include <chrono>

#include <lightsout/base/context.hpp>

namespace lightsout {
namespace {

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

Deadline Deadline::after(double seconds) { return {steady_seconds(), seconds}; }

double Deadline::elapsed() const { return steady_seconds() - start; }

}  // namespace lightsout
