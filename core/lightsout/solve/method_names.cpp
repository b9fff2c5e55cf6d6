#include <array>

#include <lightsout/base/detail/names.hpp>
#include <lightsout/solve/method.hpp>

namespace lightsout {
namespace {

constexpr auto kMethods = std::to_array<detail::Named<Method>>({{"auto", Method::automatic},
                                                                {"dense", Method::dense},
                                                                {"chase", Method::chase},
                                                                {"gcd", Method::gcd},
                                                                {"sieve", Method::sieve},
                                                                {"formula", Method::formula}});

}  // namespace

Method method_named(std::string_view name) {
  return detail::find_named(kMethods, name, "method").value;
}

std::string_view name_of(Method method) { return detail::name_in(kMethods, method); }

}  // namespace lightsout
