// A file's encodings and line endings. The first byte moves the rest up to the read buffer's edge.
#include <sys/mman.h>
#include <unistd.h>

#include <vector>

#include <lightsout/io/input.hpp>

#include "tests/fuzz/support/fuzz.hpp"

namespace lightsout::fuzz {

namespace {

Input open_holding(const std::string& bytes) {
  static const int file = memfd_create("input", 0);
  require(
      ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
      "the file is written");
  return Input::open("/proc/self/fd/" + std::to_string(file));
}

}  // namespace

const Target kInputTarget("input", [](std::string_view data) {
  const std::size_t before_edge = take_choice(data, 32);
  std::string bytes(data);
  // The first bytes tell the encoding.
  if (before_edge > 0 && bytes.size() >= 4) bytes.insert(4, (1 << 16) - 4 - before_edge, 'a');

  std::string text;
  std::string from_lines;
  const bool is_text = accepts([&] {
    text = open_holding(bytes).peek(SIZE_MAX);
    Input input = open_holding(bytes);
    while (const auto line = input.read_line()) from_lines.append(*line) += '\n';
  });
  if (!is_text) return;
  std::string from_pieces;
  Input input = open_holding(bytes);
  while (const auto piece = input.read_piece())
    from_pieces.append(piece->text).append(piece->ends_line ? "\n" : "");

  for (std::size_t at = 0; (at = text.find('\r', at)) != std::string::npos;)
    text.replace(at, text.compare(at, 3, "\r\r\n") == 0 ? 3 : text[at + 1] == '\n' ? 2 : 1, "\n");
  if (!text.empty() && text.back() != '\n') text += '\n';
  require(from_lines == text && from_pieces == text, "lines and pieces make up the text");
});

}  // namespace lightsout::fuzz
