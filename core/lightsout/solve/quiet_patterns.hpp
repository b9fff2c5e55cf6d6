// Kept for the clients of release 0.1.0.
#pragma once

#include <lightsout/nullity/quiet_patterns.hpp>
