#include <lightsout/io/board_text.hpp>
#include <lightsout/io/board_writer.hpp>
#include <lightsout/io/table.hpp>

namespace lightsout {

void write_boards(const Layout& layout, std::span<const Board> boards, Format format,
                  const ByteSink& sink) {
  if (format == Format::bfile) throw InputError("a b-file holds numbers, and no boards");
  TextBuffer out{.sink = sink};
  const auto append = [&](std::string_view bytes) { out.text += bytes, out.drain(); };
  const TableWriter table(format, {"board", "start"});
  if (format == Format::png) write_png(layout, boards, append);
  if (format == Format::csv) append(table.header());
  for (std::uint64_t number = 1; format != Format::png && number <= boards.size(); ++number) {
    const Board& board = boards[number - 1];
    if (format == Format::pbm) {
      write_pbm(board, append);
    } else if (format == Format::text) {
      append((number > 1 ? "\n# board " : "# board ") + std::to_string(number) + "\n");
      append(to_text(layout, board, "\n") + "\n");
    } else {
      table.append(out, {number, BoardView{&layout, &board}});
      out.drain();
    }
  }
  out.drain(1);
}

}  // namespace lightsout
