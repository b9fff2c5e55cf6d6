// What the PNG reader and writer share.
#pragma once

#include <png.h>

#include <array>
#include <csetjmp>
#include <exception>
#include <string>

#include <lightsout/base/error.hpp>
#include <lightsout/io/format.hpp>

namespace lightsout::detail {

/// Where boards stand in an image. A text chunk records it, so that the boards can be read back.
struct Sheet {
  static constexpr const char* kKey = "lightsout";
  /// In its place, where the cells have more than two states. A state is then its place in the
  /// palette, less 1.
  static constexpr const char* kColoursKey = "lightsout colours";
  /// For `BoardStyle::statements`, which take several chunks if they are long.
  static constexpr const char* kPuzzleKey = "lightsout puzzle";
  static constexpr std::size_t kLongestChunk = 1 << 18;

  std::size_t rows, cols;  ///< of one board
  std::size_t count, across;
  std::size_t cell;  ///< pixels to a cell's side
  std::size_t gap;   ///< pixels between boards; half of that lies around them

  /// What the chunk starts with.
  std::string note() const;

  std::size_t left(std::size_t board) const {
    return gap / 2 + board % across * (cols * cell + gap);
  }
  std::size_t top(std::size_t board) const {
    return gap / 2 + board / across * (rows * cell + gap);
  }
  std::size_t width() const { return left(across - 1) + cols * cell + gap / 2; }
  std::size_t height() const { return top(count - 1) + rows * cell + gap / 2; }
};

/// How `count` boards of this size are drawn.
Sheet arrange(std::size_t rows, std::size_t cols, std::size_t count);

/// The colours of a drawing: the paper, a cell that is off, and one that is on.
inline constexpr std::array<png_color, 3> kPalette = {
    {{255, 255, 255}, {218, 224, 232}, {24, 62, 128}}};

struct PngImage {
  std::size_t width, height;
  /// With none, a pixel is a bit of grey; otherwise a byte that picks a colour.
  std::span<const png_color> palette;
  /// A text chunk.
  std::string key, note;
  std::string_view statements;
};

/// `row(y)` gives each row's pixels in turn. Throws LimitError past PNG's size.
void encode_png(PngImage image, const std::function<const png_byte*(std::size_t)>& row,
                const ByteSink& sink);

/// libpng reports an error by a long jump, which must not pass over a destructor or an exception.
class PngGuard {
 public:
  explicit PngGuard(std::string subject) : subject_(std::move(subject)) {}

  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngGuard*>(png_get_error_ptr(png))->message_ = message;
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  /// Runs calls into libpng, which keep nothing on the stack that needs destroying.
  template <class Calls>
  void call(png_structp png, const Calls& calls) {
    if (setjmp(png_jmpbuf(png)) == 0) return calls();
    if (failure_) std::rethrow_exception(failure_);
    throw InputError(subject_ + ": bad PNG: " + message_);
  }

  /// Runs our own code in a callback from libpng.
  template <class Code>
  static void call_back(png_structp png, const Code& code) {
    try {
      return code();
    } catch (...) {
      static_cast<PngGuard*>(png_get_error_ptr(png))->failure_ = std::current_exception();
    }
    png_longjmp(png, 1);
  }

 private:
  std::string subject_;
  std::string message_;
  std::exception_ptr failure_;
};

}  // namespace lightsout::detail
