// Brendan McKay's graph6 and sparse6: six bits to a character, high bit first, offset by 63.
#include <array>
#include <cstring>

#include <fmt/core.h>

#include <lightsout/base/detail/resources.hpp>
#include <lightsout/base/detail/text.hpp>
#include <lightsout/gf2/detail/bits.hpp>
#include <lightsout/io/detail/formats.hpp>

#include "kernels/dispatch.hpp"

namespace lightsout::detail {
namespace {

constexpr unsigned kOffset = 63;

constexpr bool is_coded(char c) { return static_cast<unsigned char>(c - kOffset) < 64; }

// The characters of one line, checked, without the blanks that may end it.
class Characters {
 public:
  Characters(Input& input, Input::Piece first, std::size_t indent, std::string* text)
      : input_(input), text_(text), column_(indent) {
    if (text_ != nullptr) text_->assign(first.text.starts_with(':') ? ":" : "");
    if (consume(first.text, ":")) ++column_;
    accept(first);
  }

  // Up to `most` more; none at the end of the line.
  std::string_view take(std::size_t most) {
    while (piece_.text.empty() && !piece_.ends_line) accept(*input_.read_piece());
    const std::string_view taken = piece_.text.substr(0, most);
    piece_.text.remove_prefix(taken.size());
    return taken;
  }

  // How many are left, if the end of the line is in sight.
  std::optional<std::size_t> left() const {
    return piece_.ends_line ? std::optional(piece_.text.size()) : std::nullopt;
  }

  std::size_t read_vertex_count() {
    const auto number = [&](int digits, std::size_t value) {
      for (; digits > 0; --digits) {
        const std::string_view digit = take(1);
        if (digit.empty()) fail("the line ends inside its number of vertices");
        value = value << 6 | (digit[0] - kOffset);
      }
      return value;
    };
    const std::size_t first = number(1, 0);
    if (first < kOffset) return first;
    const std::size_t second = number(1, 0);
    return second < kOffset ? number(2, second) : number(6, 0);
  }

  [[noreturn]] void fail(std::string_view cause) const { input_.fail(cause); }

  void require_memory(const Context& context, double bytes, std::size_t vertices) const {
    if (fits_in_memory(context, bytes)) return;
    detail::require_memory(context, bytes,
                           fmt::format("{}, line {}: a graph of {} vertices", input_.name(),
                                       input_.line_number(), vertices));
  }

 private:
  void accept(Input::Piece piece) {
    const std::size_t length = piece.text.size();
    while (!piece.text.empty() && is_blank(piece.text.back())) piece.text.remove_suffix(1);
    unsigned char seen = 0;
    for (const char c : piece.text) seen |= static_cast<unsigned char>(c - kOffset);
    if (seen >= 64 || (after_blank_ && !piece.text.empty())) {
      const std::string_view text = after_blank_ ? " " : piece.text;
      const std::size_t at = std::find_if_not(text.begin(), text.end(), is_coded) - text.begin();
      input_.fail(
          fmt::format("{} is not a graph6 or sparse6 character", quoted(text.substr(at, 1))),
          column_ + at + (after_blank_ ? 0 : 1));
    }
    after_blank_ = after_blank_ || piece.text.size() < length;
    column_ += length;
    piece_ = piece;
    if (text_ == nullptr) return;
    input_.require_room(4 * (text_->size() + piece.text.size()), "the graph's text");
    text_->append(piece.text);
  }

  Input& input_;
  std::string* text_;
  std::size_t column_;
  Input::Piece piece_{};
  bool after_blank_ = false;
};

// The 48 bits of up to eight characters, the first bit lowest.
Word decode_eight(std::string_view characters) {
  constexpr Word kBytes = 0x0101010101010101;
  Word v = kOffset * kBytes;
  if (characters.size() >= 8) {
    std::memcpy(&v, characters.data(), 8);
  } else {
    std::memcpy(&v, characters.data(), characters.size());
  }
  static_assert(std::endian::native == std::endian::little);
  v -= kOffset * kBytes;
  v = (v & 0x07 * kBytes) << 3 | (v >> 3 & 0x07 * kBytes);
  v = (v & 0x09 * kBytes) << 2 | (v & 0x12 * kBytes) | (v >> 2 & 0x09 * kBytes);
  v = (v & 0x003f003f003f003f) | (v & 0x3f003f003f003f00) >> 2;
  v = (v & 0x00000fff00000fff) | (v & 0x0fff00000fff0000) >> 4;
  return (v & 0xffffff) | (v >> 32) << 24;
}

// Copies the lower triangle onto the upper one, which is zero.
void mirror(BitMatrix& matrix) {
  const auto transpose_strip = kernels::active().transpose_strip;
  const std::size_t size = matrix.rows();
  for (std::size_t col = 0; col < size; col += kernels::kLineBits) {
    for (std::size_t row = col; row < size; row += kWordBits) {
      const std::size_t rows = std::min(kWordBits, size - row);
      const std::size_t word = row / kWordBits;
      if (row > col) {
        transpose_strip(&matrix.row(col)[word], matrix.stride(), &matrix.row(row)[col / kWordBits],
                        matrix.stride(), rows, std::min(kernels::kLineBits, row - col));
      }
      if (row >= col + kernels::kLineBits) continue;
      for (std::size_t r = row; r < row + rows; ++r) {
        for_each_one(matrix.row(r)[word], [&](std::size_t bit) { matrix.flip(row + bit, r); });
      }
    }
  }
}

// The bits are the lower triangle of the adjacency matrix, row by row.
Graph read_dense(Characters& characters, const Context& context) {
  const std::size_t vertices = characters.read_vertex_count();
  const __uint128_t needed =
      vertices == 0 ? 0 : (__uint128_t{vertices} * (vertices - 1) / 2 + 5) / 6;
  const auto require_length = [&](std::size_t found) {
    if (found == needed) return;
    characters.fail(
        fmt::format("the graph6 line is too {}: {} vertices take {} characters of "
                    "edges, and it has {}",
                    found < needed ? "short" : "long", vertices, needed, found));
  };
  if (const auto left = characters.left()) require_length(*left);
  const auto side = static_cast<double>(vertices);
  characters.require_memory(context, matrix_bytes(side, side), vertices);

  BitMatrix adjacency(vertices, vertices);
  std::size_t found = 0;
  std::size_t row = 1;
  std::size_t col = 0;
  bool stray_bits = false;
  constexpr std::size_t kBatchWords = 3 * 128;
  std::array<Word, kBatchWords> bits;
  for (std::string_view batch; !(batch = characters.take(kBatchWords * kWordBits / 6)).empty();) {
    found += batch.size();
    if (found > needed && !characters.left()) {
      characters.fail(
          fmt::format("the graph6 line is too long: {} vertices take {} characters of edges",
                      vertices, needed));
    }
    std::size_t words = 0;
    for (std::size_t at = 0; at < batch.size(); at += 32, words += 3) {
      std::array<Word, 4> part{};
      for (std::size_t i = 0; i < 4 && at + 8 * i < batch.size(); ++i) {
        part[i] = decode_eight(batch.substr(at + 8 * i));
      }
      bits[words] = part[0] | part[1] << 48;
      bits[words + 1] = part[1] >> 16 | part[2] << 32;
      bits[words + 2] = part[2] >> 32 | part[3] << 16;
    }
    const std::span<const Word> decoded(bits.data(), words);
    std::size_t used = 0;
    while (used < 6 * batch.size() && row < vertices) {
      const std::size_t count = std::min(row - col, 6 * batch.size() - used);
      add_bits(adjacency.row(row), col, decoded, used, count);
      used += count;
      col += count;
      if (col == row) ++row, col = 0;
    }
    stray_bits = stray_bits || bits_at(decoded, used) != 0;
  }
  require_length(found);
  if (stray_bits) characters.fail("the graph6 line is damaged: its last character has stray bits");
  mirror(adjacency);
  return Graph(std::move(adjacency));
}

// Each item is a bit that moves on to the next vertex, then a vertex: a later one to jump to, or
// else a neighbour. Up to five bits of padding end the line.
Graph read_sparse(Characters& characters, const Context& context) {
  const std::size_t vertices = characters.read_vertex_count();
  const auto vertex_bytes = static_cast<double>(kBytesPerVertex * vertices);
  characters.require_memory(context, vertex_bytes, vertices);
  const auto width = static_cast<unsigned>(vertices > 1 ? std::bit_width(vertices - 1) : 0);

  std::vector<Graph::Edge> edges;
  Word pending = 0;
  unsigned pending_bits = 0;
  std::size_t current = 0;
  std::size_t bits_past_end = 0;
  for (std::string_view batch; bits_past_end < 6 && !(batch = characters.take(1 << 16)).empty();) {
    for (const char c : batch) {
      pending = pending << 6 | (c - kOffset);
      for (pending_bits += 6; pending_bits > width;) {
        pending_bits -= width + 1;
        const Word item = pending >> pending_bits;
        const std::size_t other = item & low_bits(width);
        current += item >> width & 1;
        if (std::max(current, other) >= vertices) bits_past_end += width + 1;
        if (other > current) {
          current = other;
        } else if (current < vertices) {
          edges.emplace_back(current, other);
        }
      }
    }
    characters.require_memory(
        context, vertex_bytes + static_cast<double>(kBytesPerEdge * edges.size()), vertices);
  }
  if (bits_past_end + pending_bits >= 6) {
    characters.fail(bits_past_end > 0 ? "the sparse6 line is damaged: it names too high a vertex"
                                      : "the sparse6 line ends in the middle of an edge");
  }
  return {vertices, std::move(edges)};
}

}  // namespace

Graph read_graph6_line(Input& input, Input::Piece first, std::size_t indent, std::string* text,
                       const Context& context) {
  if (first.text.starts_with(';')) {
    input.fail("incremental sparse6 is not read; convert it with nauty-copyg -s");
  }
  if (first.text.starts_with('&') || first.text.starts_with(">>digraph6<<")) {
    input.fail("digraph6 is not read: graphs are undirected");
  }
  Characters characters(input, first, indent, text);
  return first.text.starts_with(':') ? read_sparse(characters, context)
                                     : read_dense(characters, context);
}

bool is_graph6_line(std::string_view line) {
  if (line.starts_with(">>") || line.starts_with(':') || line.starts_with('&')) return true;
  if (line.empty() || std::ranges::any_of(line, [](char c) { return c < '?' || c > '~'; }))
    return false;
  const std::size_t vertices = line[0] - '?';
  return vertices == 63 || line.size() == 1 + (vertices * (vertices - 1) / 2 + 5) / 6;
}

std::optional<std::size_t> decode_short_graph6(std::string_view line,
                                               std::array<std::uint32_t, 32>& rows) {
  const auto six_bits = [line](std::size_t at) -> Word {
    return static_cast<unsigned char>(line[at] - kOffset);
  };
  if (line.empty() || six_bits(0) > rows.size()) return std::nullopt;
  const std::size_t vertices = six_bits(0);
  if (line.size() != 1 + (vertices * (vertices - 1) / 2 + 5) / 6) return std::nullopt;
  static constexpr auto kReversed = [] {
    std::array<std::uint8_t, 64> reversed{};
    for (unsigned i = 1; i < 64; ++i)
      reversed[i] = static_cast<std::uint8_t>(reversed[i / 2] / 2 | (i % 2) << 5);
    return reversed;
  }();
  // Each vertex's edges to earlier ones are given, and are copied to those four at a time.
  using Lanes = std::uint32_t __attribute__((vector_size(16)));
  std::array<Lanes, 8> to_later{};
  Word waiting = 0;
  Word all = 0;
  for (std::size_t row = 0, bits = 0, at = 1; row < vertices; bits -= row++) {
    for (; bits < row; bits += 6, ++at)
      all |= six_bits(at), waiting |= Word{kReversed[six_bits(at) % 64]} << bits;
    const auto earlier = static_cast<std::uint32_t>(waiting & low_bits(row));
    waiting >>= row;
    rows[row] = earlier;
    for (std::size_t col = 0; col < row; col += 4)
      to_later[col / 4] |= Lanes((Lanes{1, 2, 4, 8} & earlier >> col) != 0) & 1U << row;
  }
  for (std::size_t row = 0; row < vertices; ++row) rows[row] |= to_later[row / 4][row % 4];
  if (all >= 64 || waiting != 0) return std::nullopt;
  return vertices;
}

}  // namespace lightsout::detail
