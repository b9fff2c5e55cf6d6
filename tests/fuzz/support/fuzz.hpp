// What the fuzz targets share.
#pragma once

#include <string>
#include <string_view>

#include <lightsout/base/context.hpp>
#include <lightsout/base/error.hpp>

namespace lightsout::fuzz {

/// One program holds all the targets, and runs the one that the variable FUZZ_TARGET names. An
/// exception that leaves it is a finding.
struct Target {
  Target(std::string_view name, void (*run)(std::string_view data));
};

/// Reports a finding, unless the property holds.
void require(bool holds, std::string_view property);

/// Little memory, so that a size which a header claims is refused and not filled.
inline Context small_context() { return {.threads = 1, .memory = 2 << 20}; }

/// Takes the first byte off the data, as a choice among `count`. The digit 0 chooses 0.
std::size_t take_choice(std::string_view& data, std::size_t count);

/// Takes the first line off the data.
std::string_view take_line(std::string_view& data);

void require_one_line(std::string_view message);

/// Whether `read` takes its input. It may refuse only by a typed error with one line of message.
template <class Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const InputError& error) {
    require_one_line(error.what());
  } catch (const LimitError& error) {
    require_one_line(error.what());
  }
  return false;
}

}  // namespace lightsout::fuzz
