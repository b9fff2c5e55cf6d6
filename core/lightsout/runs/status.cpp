#include <new>
#include <system_error>

#include <lightsout/runs/status.hpp>

namespace lightsout {

Failure Failure::of(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const Failure& failure) {
    return failure;
  } catch (const InputError& error) {
    return {Status::bad_input, error.what()};
  } catch (const OutputError& error) {
    return {Status::output_failed, error.what()};
  } catch (const CheckError& error) {
    return {Status::check_failed, error.what()};
  } catch (const TimedOut& error) {
    return {Status::limit, error.what()};
  } catch (const Cancelled& error) {
    return {Status::stopped, error.what()};
  } catch (const Error& error) {
    return {Status::limit, error.what()};
  } catch (const std::bad_alloc&) {
    return {Status::limit, "the memory ran out"};
  } catch (const std::system_error& error) {
    return {Status::limit, std::string("the system refused a resource: ") + error.what()};
  } catch (const std::exception& error) {
    return {Status::internal_error, std::string("internal error: ") + error.what()};
  } catch (...) {
    return {Status::internal_error, "internal error: an exception of unknown type"};
  }
}

std::exception_ptr Failure::exception() const {
  return code == Status::done ? nullptr : std::make_exception_ptr(*this);
}

}  // namespace lightsout
