// Kept for the clients of release 0.1.0.
#pragma once

#include <lightsout/methods/method.hpp>
