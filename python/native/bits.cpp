// Between arrays, with a number for each cell, and Bits, with 64 cells to a word.
#include <cstring>

#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

// Converting fewer cells than this is quick.
constexpr double kManyCells = 1 << 25;

// The buffer protocol, unlike DLPack, allows any strides and alignment.
class Buffer : public Py_buffer {
 public:
  Buffer(nb::handle array, int flags) : Py_buffer() {
    if (PyObject_GetBuffer(array.ptr(), this, flags) != 0) throw nb::python_error();
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(this); }
};

// Counts a row for a word even if it is empty, since the algorithms still visit it.
BitMatrix allocate(std::size_t rows, std::size_t cols, const Context& context) {
  require_bytes((static_cast<double>(rows) + 64) * (static_cast<double>(cols) / 8 + 8),
                "the matrix", context);
  return {rows, cols};
}

// A two-dimensional array of integers in the machine's byte order, mod 2; and whether they were
// all 0 or 1.
std::pair<BitMatrix, bool> pack(nb::handle array, const Limits& limits) {
  const Buffer buffer(array, PyBUF_STRIDES);
  if (buffer.ndim != 2 || buffer.itemsize > 8) throw std::logic_error("no matrix of integers");
  const double cells = static_cast<double>(buffer.shape[0]) * static_cast<double>(buffer.shape[1]);
  // An array that is stored by columns is read in that order, and transposed when it is small.
  const int along = cells > 4096 && std::abs(buffer.strides[0]) < std::abs(buffer.strides[1]) &&
                            buffer.shape[0] >= 64
                        ? 0
                        : 1;
  return call({.memory = limits.memory}, cells < kManyCells, [&](const Context& context) {
    BitMatrix bits = allocate(buffer.shape[1 - along], buffer.shape[along], context);
    const bool is_binary = pack_numbers(
        {static_cast<const char*>(buffer.buf), static_cast<std::size_t>(buffer.itemsize),
         buffer.strides[1 - along], buffer.strides[along]},
        bits, context);
    return std::pair(along == 0 ? transpose(bits) : std::move(bits), is_binary);
  });
}

// Into contiguous bytes.
void unpack(const BitMatrix& bits, nb::handle array) {
  const Buffer buffer(array, PyBUF_CONTIG);
  if (static_cast<std::size_t>(buffer.len) != bits.rows() * bits.cols())
    throw std::logic_error("the array does not fit the bits");
  call({}, static_cast<double>(buffer.len) < kManyCells, [&](const Context& context) {
    unpack_bytes(bits, static_cast<std::uint8_t*>(buffer.buf), context);
    return true;
  });
}

// A place that is listed twice cancels.
BitMatrix from_places(std::size_t rows, std::size_t cols, const Pairs& places,
                      const Limits& limits) {
  BitMatrix bits = allocate(rows, cols, {.memory = limits.memory});
  for (std::size_t i = 0; i < places.shape(0); ++i) {
    const auto row = static_cast<std::size_t>(places(i, 0));
    const auto col = static_cast<std::size_t>(places(i, 1));
    if (row >= rows || col >= cols) throw InputError("an entry lies outside its matrix");
    bits.flip(row, col);
  }
  return bits;
}

using Pickled = std::tuple<std::size_t, std::size_t, nb::bytes>;

Pickled pickle(const BitMatrix& bits) {
  std::string bytes;
  for (std::size_t row = 0; row < bits.rows(); ++row)
    bytes.append(reinterpret_cast<const char*>(bits.row(row).data()), (bits.cols() + 7) / 8);
  return {bits.rows(), bits.cols(), to_bytes(bytes)};
}

void unpickle(BitMatrix& place, const Pickled& state) {
  const auto& [rows, cols, bytes] = state;
  BitMatrix bits = allocate(rows, cols, {});
  const std::size_t row_bytes = (cols + 7) / 8;
  if (bytes.size() != rows * row_bytes) throw InputError("the pickle is damaged");
  std::vector<Word> words(bits.row_words());
  for (std::size_t row = 0; row < rows && cols > 0; ++row) {
    std::memcpy(words.data(), bytes.c_str() + row * row_bytes, row_bytes);
    bits.set_row(row, BitVector(words, cols));
  }
  new (&place) BitMatrix(std::move(bits));
}

}  // namespace

void bind_bits(nb::module_& module) {
  nb::class_<BitMatrix>(module, "Bits")
      .def_prop_ro("rows", &BitMatrix::rows)
      .def_prop_ro("cols", &BitMatrix::cols)
      .def("unpack", unpack)
      .def("text", &BitMatrix::to_string)
      .def("count", &BitMatrix::count)
      .def("transpose", [](const BitMatrix& bits) { return transpose(bits); })
      .def("equals", [](const BitMatrix& a, const BitMatrix& b) { return a == b; })
      .def("__getstate__", pickle)
      .def("__setstate__", unpickle);
  module.def("pack", pack);
  module.def("from_places", from_places);
}

}  // namespace lightsout::python
