// Arithmetic on counts. This header is slow to compile, so few files include it.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include <lightsout/base/count.hpp>

namespace lightsout::detail {

using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;

/// Throws LimitError past 2^20 bits.
BigInteger value_of(const Count& count);

}  // namespace lightsout::detail
