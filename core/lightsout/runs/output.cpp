#include <lightsout/runs/detail/store/output_file.hpp>

namespace lightsout {

Output::Output(const RunOptions& run) : file_(std::make_unique<runs::OutputFile>(run)) {}
Output::~Output() = default;

bool Output::is_terminal() const { return file_->is_terminal(); }
void Output::set_header(std::string header) { file_->set_header(std::move(header)); }
void Output::write(std::string_view text) { file_->write(text); }
void Output::before_finish(std::function<void()> write) { file_->before_finish(std::move(write)); }
void Output::finish() { file_->finish(); }

}  // namespace lightsout
