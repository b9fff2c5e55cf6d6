// What the parts of the extension module share. The module is private: the Python files beside it
// check the arguments, and turn arrays into Bits and back.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include <lightsout/lightsout.hpp>

#include "python/native/call.hpp"
#include "python/native/packing.hpp"

namespace lightsout::python {

void bind_bits(nb::module_& module);
void bind_games(nb::module_& module);
void bind_solving(nb::module_& module);
void bind_states(nb::module_& module);
void bind_counts(nb::module_& module);
void bind_tables(nb::module_& module);
void bind_files(nb::module_& module);
void bind_gf2(nb::module_& module);
void bind_modular(nb::module_& module);

/// Text crosses as bytes, since a path need not be UTF-8.
inline std::string from_bytes(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
inline nb::bytes to_bytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }

inline std::vector<nb::bytes> all_bytes(const std::vector<std::string>& texts) {
  std::vector<nb::bytes> all;
  all.reserve(texts.size());
  for (const std::string& text : texts) all.push_back(to_bytes(text));
  return all;
}

using OptionTexts = std::map<std::string, nb::bytes>;

inline Settings settings_of(const OptionTexts& options) {
  Settings settings;
  for (const auto& [name, value] : options) settings.values[name] = from_bytes(value);
  return settings;
}

using Pairs = nb::ndarray<const std::int64_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;

template <class Number>
using Vector = nb::ndarray<nb::numpy, Number, nb::ndim<1>>;

template <class Number>
Vector<Number> to_array(std::vector<Number> numbers) {
  auto* held = new std::vector<Number>(std::move(numbers));
  const nb::capsule owner(
      held, [](void* pointer) noexcept { delete static_cast<std::vector<Number>*>(pointer); });
  return {held->data(), {held->size()}, owner};
}

/// Throws LimitError unless `what` fits in the context's memory.
void require_bytes(double bytes, std::string_view what, const Context& context);

using Write = std::function<void(std::string_view)>;

/// Gives the file that "output" names what `write_all` writes, or leaves it as it was.
void save_levels(const Settings& settings, Format format,
                 const std::function<void(const Write&)>& write_all);

/// Boards of one layout, each under the last.
class Stack {
 public:
  Stack(const Layout& layout, std::size_t count, const Context& context);

  /// Threads may put different boards at once.
  void put(std::size_t index, const Board& board);
  BitMatrix take() && { return std::move(bits_); }

 private:
  BitMatrix bits_;
};

Board board_in(const BitMatrix& stack, const Layout& layout, std::size_t index);
std::vector<Board> boards_in(const Layout& layout, const BitMatrix& stack);
BitMatrix stack_of(const Layout& layout, std::span<const Board> boards, const Context& context);
/// From a set of cells in each row.
BitMatrix stack_of_sets(const Layout& layout, const BitMatrix& sets, const Context& context);

}  // namespace lightsout::python
