// Between arrays, with a number for each cell, and Bits, with 64 cells to a word.
#include <bit>
#include <cstring>

#include "python/native/bindings.hpp"

namespace lightsout::python {
namespace {

static_assert(std::endian::native == std::endian::little, "bytes are packed eight at a time");

constexpr Word kLowBits = 0x0101010101010101;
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

// The low bits of 64 bytes. `seen` gathers all their bits, eight bytes at a time.
Word pack_bytes(const void* bytes, Word& seen) {
  Word word = 0;
  for (std::size_t i = 0; i < 8; ++i) {
    Word eight;
    std::memcpy(&eight, static_cast<const char*>(bytes) + 8 * i, 8);
    seen |= eight;
    // The product has the low bit of each byte in its top byte.
    word |= ((eight & kLowBits) * 0x0102040810204080 >> 56) << (8 * i);
  }
  return word;
}

// The low bits of up to 64 numbers. `seen` gathers all their bits.
template <class Number>
Word pack_word(const char* first, std::ptrdiff_t step, std::size_t count, Number& seen) {
  std::array<std::uint8_t, kWordBits> bytes{};
  Number all = 0;
  const auto gather = [&](auto stride, auto end) {
    for (std::size_t i = 0; i < end; ++i) {
      Number number;
      std::memcpy(&number, first + static_cast<std::ptrdiff_t>(i) * stride, sizeof number);
      all |= number;
      bytes[i] = static_cast<std::uint8_t>(number);
    }
  };
  // With constants, the compiler uses vectors.
  if (step == sizeof(Number) && count == kWordBits) {
    gather(std::integral_constant<std::ptrdiff_t, sizeof(Number)>(),
           std::integral_constant<std::size_t, kWordBits>());
  } else {
    gather(step, count);
  }
  seen |= all;
  Word unused = 0;
  return pack_bytes(bytes.data(), unused);
}

// Returns whether every number was 0 or 1.
template <class Number>
bool pack_rows(const char* first, std::ptrdiff_t row_step, std::ptrdiff_t step, BitMatrix& bits,
               const Context& context) {
  Number seen = 0;
  Word seen_bytes = 0;
  const std::size_t words_of_bytes = sizeof(Number) == 1 && step == 1 ? bits.cols() / kWordBits : 0;
  for (std::size_t row = 0; row < bits.rows(); ++row, first += row_step) {
    const std::span<Word> words = bits.row(row);
    stop_if_asked(context);
    for (std::size_t i = 0; i < words_of_bytes; ++i)
      words[i] = pack_bytes(first + i * kWordBits, seen_bytes);
    for (std::size_t i = words_of_bytes; i < words.size(); ++i) {
      if (i % 4096 == 0) stop_if_asked(context);
      words[i] = pack_word(first + static_cast<std::ptrdiff_t>(i * kWordBits) * step, step,
                           std::min<std::size_t>(kWordBits, bits.cols() - i * kWordBits), seen);
    }
  }
  return seen <= 1 && (seen_bytes & ~kLowBits) == 0;
}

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
  const auto pack_all = buffer.itemsize == 1   ? pack_rows<std::uint8_t>
                        : buffer.itemsize == 2 ? pack_rows<std::uint16_t>
                        : buffer.itemsize == 4 ? pack_rows<std::uint32_t>
                                               : pack_rows<std::uint64_t>;
  const double cells = static_cast<double>(buffer.shape[0]) * static_cast<double>(buffer.shape[1]);
  // An array that is stored by columns is read in that order, and transposed when it is small.
  const int along = cells > 4096 && std::abs(buffer.strides[0]) < std::abs(buffer.strides[1]) &&
                            buffer.shape[0] >= 64
                        ? 0
                        : 1;
  return call({.memory = limits.memory}, cells < kManyCells, [&](const Context& context) {
    BitMatrix bits = allocate(buffer.shape[1 - along], buffer.shape[along], context);
    const bool is_binary = pack_all(static_cast<const char*>(buffer.buf), buffer.strides[1 - along],
                                    buffer.strides[along], bits, context);
    return std::pair(along == 0 ? transpose(bits) : std::move(bits), is_binary);
  });
}

// Into contiguous bytes.
void unpack(const BitMatrix& bits, nb::handle array) {
  const Buffer buffer(array, PyBUF_CONTIG);
  if (static_cast<std::size_t>(buffer.len) != bits.rows() * bits.cols())
    throw std::logic_error("the array does not fit the bits");
  call({}, static_cast<double>(buffer.len) < kManyCells, [&](const Context& context) {
    auto* out = static_cast<std::uint8_t*>(buffer.buf);
    for (std::size_t row = 0; row < bits.rows(); ++row) {
      stop_if_asked(context);
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(bits.row(row).data());
      std::size_t col = 0;
      for (; col + 8 <= bits.cols(); col += 8, out += 8) {
        // Byte i keeps bit i of a copy, and adding 0x7f carries that to its top.
        const Word spread = (bytes[col / 8] * kLowBits & 0x8040201008040201) + 0x7f * kLowBits;
        const Word eight = spread >> 7 & kLowBits;
        std::memcpy(out, &eight, 8);
      }
      for (; col < bits.cols(); ++col) *out++ = bits.get(row, col) ? 1 : 0;
    }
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
