// The library's interface. docs/library.md shows each part in a few lines.
#pragma once

#include <lightsout/questions/states.hpp>
#include <lightsout/requests/sweep.hpp>
