#include <lightsout/runs/detail/store/output_file.hpp>

namespace lightsout {

Output::Output(const RunOptions& run) : file_(std::make_unique<runs::OutputFile>(run)) {
  file_->drop_unless_finished();
}

Output::~Output() = default;

bool Output::is_terminal() const { return file_->is_terminal(); }
void Output::begin_list(Format format, std::string_view key) { file_->begin_list(format, key); }
void Output::set_header(std::string header) { file_->set_header(std::move(header)); }
void Output::before_finish(std::function<void()> write) { file_->before_finish(std::move(write)); }

void Output::write(std::string_view text) {
  write_appended();
  file_->write(text);
}

void Output::append(std::string_view text) {
  appended_ += text;
  if (appended_.size() >= 1 << 16 ||
      std::chrono::steady_clock::now() - written_at_ >= std::chrono::milliseconds(1))
    write_appended();
}

void Output::write_appended() {
  if (appended_.empty()) return;
  file_->write(appended_);
  appended_.clear();
  written_at_ = std::chrono::steady_clock::now();
}

void Output::finish() {
  write_appended();
  file_->finish(Status::done);
}

void Output::fill(const std::function<void()>& write_all) {
  try {
    write_all();
  } catch (const OutputError&) {
    throw;
  } catch (const Error&) {
    write_appended();
    file_->finish(Failure::of(std::current_exception()).code);
    throw;
  }
  finish();
}

}  // namespace lightsout
