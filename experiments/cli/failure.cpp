#include "experiments/cli/failure.hpp"

#include <new>
#include <system_error>

namespace lightsout::cli {

OutputError OutputError::about(const std::string& path, int error_number) {
  OutputError error("cannot write " + path + ": " + std::generic_category().message(error_number));
  return error;
}

Failure Failure::of(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const Failure& failure) {
    return failure;
  } catch (const InputError& error) {
    return {ExitCode::bad_input, error.what()};
  } catch (const OutputError& error) {
    return {ExitCode::output_failed, error.what()};
  } catch (const CheckError& error) {
    return {ExitCode::check_failed, error.what()};
  } catch (const Cancelled&) {
    return {ExitCode::limit, "the work was not finished within the time limit"};
  } catch (const Error& error) {
    return {ExitCode::limit, error.what()};
  } catch (const std::bad_alloc&) {
    return {ExitCode::limit, "the memory ran out"};
  } catch (const std::system_error& error) {
    return {ExitCode::limit, std::string("the system refused a resource: ") + error.what()};
  } catch (const std::exception& error) {
    return {ExitCode::internal_error, std::string("internal error: ") + error.what()};
  } catch (...) {
    return {ExitCode::internal_error, "internal error: an exception of unknown type"};
  }
}

std::exception_ptr Failure::exception() const {
  return code == ExitCode::done ? nullptr : std::make_exception_ptr(*this);
}

}  // namespace lightsout::cli
